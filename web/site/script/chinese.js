// Every word of the checker, in Simplified Chinese. Its type keeps it in step with the English.

/** @import { SiteWords } from "./english.js" */

/** @type {Record<string, string | undefined>} */
const RULES = {
  allowedpairs: "允许的数对",
  antiking: "无缘",
  antiknight: "无马",
  arrow: "箭头",
  betweenline: "区间线",
  boxindexer: "宫索引",
  clone: "克隆",
  columnindexer: "列索引",
  "diagonal+": "副对角线",
  "diagonal-": "主对角线",
  difference: "差值点",
  disjointgroups: "同位",
  doublearrow: "双箭头",
  entropicline: "熵线",
  even: "偶数格",
  extraregion: "额外区域",
  givenPencilMarks: "指定候选数",
  killercage: "杀手框",
  littlekillersum: "小杀手",
  lockout: "区间外线",
  maximum: "极大格",
  minimum: "极小格",
  modularline: "模三线",
  nabner: "不连续线",
  negative: "点或 XV 已全部标出",
  nonconsecutive: "不连续",
  odd: "奇数格",
  palindrome: "回文线",
  quadruple: "四格提示",
  ratio: "倍数点",
  regionsumline: "区域等和线",
  renban: "连续数线",
  rowindexer: "行索引",
  sandwichsum: "三明治",
  skyscraper: "摩天楼",
  thermometer: "温度计",
  whispers: "耳语线",
  xsum: "前 X 项和",
  xv: "和为 10 或 5",
  zipperline: "拉链线",
};

const SIDES = { top: "列上方", bottom: "列下方", left: "行左侧", right: "行右侧" };

/** @param {string} rule */
const ruleName = (rule) => RULES[rule] ?? rule;

/** @type {SiteWords} */
export const chinese = {
  title: "gridlint：检查数独",
  leave: "← 返回盘面",

  labels: {
    intro: "输入或粘贴一个盘面，冲突会随时标出。",
    board: "盘面",
    keypad: "数字",
    erase: "擦除",
    blank: "空格",
    given: "已知数",
    conflict: "有冲突",
    wrong: "填错",
    verdict: "结论",
    lock: "锁定已知数",
    unlock: "解锁已知数",
    reveal: "显示答案",
    conceal: "隐藏答案",
    solution: "答案",
    watch: "观看扫描",
    noScan: "位掩码扫描只认识行、列、宫和对角线，无法演示这道题。",
    stated: "题目的其他说明",
    notShown: "这是原题中的图形或标记，此处不显示。",
    ignore: "没有其他规则",
    heed: "可能还有其他规则",
    ignored: "这些内容被视为不含其他规则，结论不再考虑它们。",
    rules: "变型规则",
    clues: "全部提示",
    paste: "粘贴盘面",
    pasteHint: "81 个数字和点、画好的网格、CSV、JSON，或 f-puzzles 等变体数独编辑器的题目链接。",
    read: "读取文本",
    reading: "正在读取…",
    keepRules: "按它们来判定",
    example: "示例",
    undo: "撤销",
    redo: "重做",
    fresh: "新盘面",
    size: "新盘面的大小",
    keys: "按键：方向键移动，数字键填入，`Delete` 擦除，`Ctrl+Z` 撤销，`Ctrl+Y` 重做。",
    privacy: "不会发送任何数据。盘面保存在网址中，复制网址即可分享。",
  },

  verdicts: {
    empty: "空盘",
    valid: "有效",
    solved: "已解出",
    invalid: "无效",
    undecided: "无法判定",
    pending: "正在检查…",
    astray: "有效，但有填错",
    stuck: "有效，但无解",
  },
  meanings: {
    empty: "选一格并输入数字。",
    valid: "已填的格子之间没有冲突。",
    solved: "所有格子都已填满，且没有违反规则。",
    undecided: "没有违反已检查的规则。",
    pending: "正在寻找这道题的答案。",
  },
  violation: ({ rule, cells }) => `违反了“${ruleName(rule)}”规则（${cells.join("、")}）`,
  lostGiven: (cell, symbol) => `${cell} 没有保留已知数 ${symbol}`,
  moreFaults: (count) => `另有 ${count} 处，都已在盘面上标出。`,
  differs: (count) => `有 ${count} 格与这道题的已知答案不同`,
  unchecked: (names, isLocked) =>
    `${names.map((name) => `“${name}”`).join("、")}中可能有未检查的规则。` +
    `如果没有其他规则，请在下方确认。${isLocked ? "" : "锁定已知数后也许就能判定。"}`,

  searching: "正在计算解的个数…",
  solutions(isLocked) {
    const subject = isLocked ? "这道题" : "这个盘面";
    return {
      unique: `${subject}有**唯一解**。`,
      ambiguous: `${subject}有**多个解**。`,
      unsolvable: `${subject}**无解**。`,
      undecided: "搜索已放弃，解的个数**未知**。",
    };
  },
  uncounted: "仅凭已检查的规则无法确定，解的个数**未知**。",
  noDigit: (cell) => `${cell} 填不了任何数字。`,
  noPlace: (unit, symbol) => `${unit}没有位置可以填 ${symbol}。`,

  judging: "正在检查你填的数字…",
  unjudged: "搜索已放弃，你填的数字**没有**与答案核对。",
  noKnownSolution: "没有已知答案，你填的数字**没有**与答案核对。",
  noMistakes: "**你填的数字都没有错。**",
  mistakes: (cells, isUnique) =>
    isUnique
      ? `**有 ${cells.length} 格填错：**${cells.join("、")}。`
      : `**没有一个解包含你填的全部数字。**至少要擦除：${cells.join("、")}。`,

  replaced: {
    puzzle: "这个盘面不带原题的已知数和规则，它们已不再适用。",
    givens: "它改动或缺少了其中一些已知数。",
    board: "你的盘面已被这道题的已知数和规则替换。",
  },

  badLink: "这个链接里没有可读的盘面：",
  badText: "盘面保持不变：",
  tooLong: "文本超过 1 MiB。包含大量盘面的文件请用 gridlint 命令检查。",
  among: (count, more) =>
    more
      ? `文本中的盘面超过 ${count} 个。从前 ${count} 个中选择`
      : `文本中有 ${count} 个盘面。显示`,
  line: (line) => `第 ${line} 行`,

  ruleName,
  clue({ rule, groups, numbers, edge }) {
    const place = edge
      ? `第 ${edge[1] + 1} ${SIDES[edge[0]]}`
      : groups.map((cells) => cells.join("、")).join(" → ");
    return `${[ruleName(rule), ...numbers].join(" ")}：${place}`;
  },
};
