// Every word of the checker, in Simplified Chinese. Its type keeps it in step with the English.

import clues from "./chinese/clues.json";
import formats from "./chinese/formats.json";
import legend from "./chinese/legend.json";
import reading from "./chinese/reading.json";
import steps from "./chinese/steps.json";
import TECHNIQUES from "./chinese/techniques.json";
import { say } from "./say.js";

/** @import { Phrase } from "../binding/types.js" */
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
  modularline: "同余线",
  nabner: "不连续线",
  negative: "点或 XV 已全部标出",
  nonconsecutive: "不连续",
  odd: "奇数格",
  palindrome: "回文线",
  quadruple: "四格线索",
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

const GRAMMAR = {
  templates: { ...clues, ...formats, ...legend, ...reading, ...steps },
  joints: { and: "和", or: "或", comma: "、" },
};

/**
 * A space parts Chinese from figures and Latin letters, which a template cannot foresee.
 * @param {Phrase} phrase
 */
const said = (phrase) =>
  say(phrase, GRAMMAR).replace(
    /(?<=\p{Script=Han})(?=[\w"'-])|(?<=[\w"'])(?=\p{Script=Han})/gu,
    " ",
  );

/** @param {string[]} names */
const quotedList = (names) => names.map((name) => `“${name}”`).join("、");

/** @type {(name: string) => string[]} */
const technique = (name) => /** @type {Record<string, string[]>} */ (TECHNIQUES)[name];

/** @type {SiteWords} */
export const chinese = {
  title: (puzzle) => (puzzle ? `${puzzle} · gridlint` : "gridlint：检查数独"),
  leave: "← 返回盘面",

  labels: {
    intro: "输入或粘贴一个盘面，冲突会随时标出。",
    board: "盘面",
    keypad: "数字",
    erase: "擦除",
    skip: "空格",
    keep: "跳过",
    blank: "空格",
    given: "已知数",
    conflict: "有冲突",
    wrong: "填错",
    verdict: "结论",
    lock: "锁定已知数",
    unlock: "解锁已知数",
    reveal: "显示答案",
    conceal: "隐藏答案",
    revealTwo: "显示两个解",
    concealTwo: "隐藏这两个解",
    solution: "答案",
    solving: "正在求解…",
    noSolution: "搜索已放弃，没有找到包含你所填数字的解。",
    unrated: "带线索的变型题没有难度评分。",
    watch: "观看扫描",
    noScan: "位掩码扫描只认识行、列、宫和对角线，无法演示这道题。",
    why: "为什么？",
    hint: "提示",
    back: "上一步",
    next: "下一步",
    close: "关闭",
    skipSteps: "跳到最后一步",
    showTechnique: "看技巧",
    showStep: "看解法",
    fillIn: "填入",
    eraseIt: "擦掉它",
    thinking: "正在推理…",
    noStep: "现有的技巧推不出任何一个确定的数字。从这里起，盘面可能有多个解。",
    entriesHidden: "推理用不到的已填数字暂时隐藏。",
    mistakesHidden: "填错的数字暂时隐藏。",
    inPattern: "与这一步有关",
    setter: "设置规则",
    region: "区域",
    regions: "区域",
    drawRegions: "绘制锯齿区域",
    useBoxes: "恢复为宫",
    regionsHelp: "把一个区域拖到其他格子上，或逐格输入区域编号。",
    regionsFit: "每个区域的格数都正确。",
    done: "完成",
    cancel: "取消",
    another: "换一个盘面",
    editText: "修改文本",
    readAgain: "按此读取",
    ignore: "没有其他规则",
    heed: "可能还有其他规则",
    ignored: "这些内容被视为不含其他规则，结论不再考虑它们。",
    rules: "变型规则",
    clues: "全部线索",
    paste: "粘贴盘面",
    pasteHint: "81 个数字和点、画好的网格、CSV、JSON，或 f-puzzles 等变型数独编辑器的题目链接。",
    read: "读取文本",
    reading: "正在读取…",
    judge: "按它们来判定",
    example: "示例",
    undo: "撤销",
    redo: "重做",
    fresh: "新盘面",
    size: "新盘面的大小",
    keys: "按键：方向键移动，数字键填入，`0` 留空，`?` 求助，`Ctrl+Z` 撤销，`Ctrl+Y` 重做。",
    privacy: "不会发送任何数据。盘面保存在网址中，复制网址即可分享。",
  },

  verdicts: {
    empty: "空盘",
    valid: "有效",
    solved: "已解出",
    invalid: "无效",
    undecided: "无法判定",
    unjudged: "尚未判定",
    pending: "正在检查…",
    validWithMistake: "有效，但有填错",
    undecidedWithMistake: "有填错",
    unsolvable: "有效，但无解",
  },
  meanings: {
    empty: "还没有填任何格子。",
    unjudged: "已填的格子没有冲突，但它未必是原题的解。",
    unset: "逐行输入已知数，空格输入 0；也可以粘贴盘面。",
    valid: "已填的格子之间没有冲突。",
    solved: "所有格子都已填满，且没有违反规则。",
    undecided: "没有违反已检查的规则。",
    pending: "正在寻找这道题的答案。",
  },
  sentence: said,
  lostGiven: (cell, symbol) => `${cell} 没有保留已知数 ${symbol}`,
  moreFaults: (count) => `另有 ${count} 处，都已在盘面上标出。`,
  differs: (count) => `有 ${count} 格与这道题的已知答案不同`,
  unchecked: (names, isLocked) =>
    `${quotedList(names)}中可能有未检查的规则。` +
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
  nthSolution: (number) => `解 ${number}`,
  differing: (cells) =>
    `两个解有 ${cells.length} 格不同${cells.length > 12 ? "，已在下面标出" : `：${cells.join("、")}`}。`,

  grades: ["简单", "中等", "困难", "很难", "极难"],
  rating: (grade, rating, isAtLeast, hardest) =>
    `**${grade}：**评分${isAtLeast ? "至少" : ""} ${rating}。${hardest ? `最难的一步：${technique(hardest)[0]}。` : ""}`,

  whyWrong: (cell) => `为什么 ${cell} 填错了？`,
  whyNot: (cell, symbol) => `${cell} 不是 ${symbol}`,
  lookAt: (units, cells) =>
    `请看${units.length > 0 ? `**${units.join("、")}**` : ` **${cells.join("、")}**`}。`,
  technique,
  colon: "：",
  roles: { placed: "填入", removed: "被排除", pattern: "属于结构", other: "候选数" },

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

  badLink: "无法打开这个链接：",
  badText: "盘面保持不变：",
  refusal: ({ line, why }) => `${line ? `第 ${line} 行：` : ""}${said(why)}`,
  mend(mend) {
    switch (mend.kind) {
      case "symbols":
        if (mend.value === null) return "它用的数字，如 A-I";
        return `数字是 ${mend.value}${mend.value.startsWith("1") ? "，0 是空格" : ""}`;
      case "offset":
        return mend.value === null ? "表示空格的数" : `空格是 ${mend.value}`;
      case "box":
        return `每宫是 ${mend.value.join("×")}`;
      case "ignore":
        return `略过${quotedList(mend.value)}，检查其余部分`;
      case "mixedSizes":
        return "各盘面的大小不同";
      case "lines":
        return "每行是一道题";
    }
  },
  takeReadable: (count) => `显示能读取的 ${count} 个盘面`,
  among: (count, more, unread) =>
    `文本中${more ? "的盘面超过" : "有"} ${count} 个${more ? "" : "盘面"}。${unread > 0 ? `其中 ${unread} 个无法读取。` : ""}` +
    (more ? `从前 ${count} 个中选择` : "显示"),
  line: (line) => `第 ${line} 行`,

  author: (name) => `作者：${name}`,
  stated: (names) => `题目中${quotedList(names)}的内容没有检查。`,
  ruleName,
  clue({ rule, groups, numbers, edge }) {
    const place = edge
      ? `第 ${edge[1] + 1} ${SIDES[edge[0]]}`
      : groups.map((cells) => cells.join("、")).join(" → ");
    return `${[ruleName(rule), ...numbers].join(" ")}：${place}`;
  },
};
