// Every word of the page, in Simplified Chinese. Its type keeps it in step with the English.

import { quotientIn } from "./recording.js";

/** @import { Words } from "./english.js" */
/** @import { Unit } from "./recording.js" */

const CHINESE_KINDS = { row: "行", column: "列", box: "宫", region: "区", diagonal: "条对角线" };

/** @param {Unit} unit */
const chineseUnit = ([kind, index]) => `第 ${index + 1} ${CHINESE_KINDS[kind]}`;

/** @type {Words} */
export const chinese = {
  tag: "zh-Hans",
  name: "简体中文",

  labels: {
    title: "位掩码扫描如何检查数独",
    darkTheme: "深色主题",
    controls: "播放控制",
    first: "第一步",
    back: "上一步",
    play: "播放",
    pause: "暂停",
    next: "下一步",
    last: "最后一步",
    seek: "进度",
    speed: "速度",
    board: "盘面",
    blank: "空格",
    waiting: "尚未检查",
    current: "正在检查",
    clear: "已检查，无冲突",
    conflict: "有冲突",
    skipped: "未扫描到",
    unreached: "属于后面的冲突",
    working: "这一步",
    masksHint: "数字下方为 1，表示它已在此出现。",
    code: "代码",
    verdict: "结论",
    valid: "有效",
    invalid: "无效",
    undecided: "尚无结论",
    ideas: "原理",
    keys: "按键：`←` `→` 单步，`空格` 播放或暂停，`Home` 和 `End` 跳到首尾。",
    origin: "每一帧都由 `gridlint trace` 从真实的扫描中录制。",
  },

  lede: (masks) => `只遍历一遍盘面，用 ${masks} 个整数记住每个数字在哪里出现过。`,
  origins: { typed: "你的盘面", example: "示例", piped: (line) => `输入的第 ${line} 行` },
  more: (shown) => `这里只有前 ${shown} 个盘面，输入中还有更多。`,
  position: (step, steps) => `第 ${step} 步，共 ${steps} 步`,
  masksTitle: (masks) => `这一步之后的全部 ${masks} 个掩码`,
  unit: chineseUnit,
  digitsIn: (symbols) => (symbols.length > 0 ? `已有 ${symbols.join("、")}` : "空"),
  columns: { mask: "掩码", bits: "二进制位", value: "值" },

  start: (masks) => `${masks} 个掩码的初始值都是 0：还没有见过任何数字。扫描将逐行进行，跳过空格。`,
  accepted: ({ name, digit, symbol, units }) =>
    `**${name}** 是 **${symbol}**。${units.map(chineseUnit).join("、")}都还没有这个数字，于是把这些掩码的第 ${digit} 位设为 1。`,
  rejected: ({ name, digit, symbol }, { unit, index, cells }) =>
    `**${name}** 是 **${symbol}**，但**${chineseUnit([unit, index - 1])}**的第 ${digit} 位已被 **${cells[0]}** 的 ${symbol} 设为 1。扫描停止：盘面**无效**。`,
  finished: "已没有待检查的数字：盘面**有效**。",

  makeBit: "把数字变成一个二进制位",
  findTile: (kind) => `找到所在的${CHINESE_KINDS[kind]}`,
  fromZero: (code) =>
    `代码从 0 开始计数。在 ${code.name} 中，\`${quotientIn(code, 7, 3)}\` 等于 2：余数被舍去。`,
  noFormula: "锯齿数独没有公式，每格所在的区要查表。",
  test: "一次检测所有相关的掩码",
  terms: { seen: "已出现", overlap: "重复" },
  outcome: {
    start: "结果为 0 表示新数字，否则就是重复。",
    accepted: "**为 0：**这是新数字，用 `|=` 记下它。",
    rejected: "**不为 0：**数字重复，扫描停止。",
  },

  caveat: ({ size, boxShape, frames }) =>
    `**这段代码只适用于标准 9×9 规则，不能检查本盘面**（${size}×${size}，${
      boxShape ? `每宫 ${boxShape.join("×")}` : "锯齿区域"
    }${["", "，含一条对角线", "，含两条对角线"][frames[0].diagonals?.length ?? 0]}）。标出的行对应扫描的同一阶段。`,

  otherSymbols: (symbols) =>
    `**这段代码只认识数字 1 到 9，不能直接检查本盘面。**扫描时把 ${symbols[1]} 当作 1，${symbols[2]} 当作 2，依此类推。`,

  pending: (checked, filled) =>
    `${filled} 个已填的格子中已检查 ${checked} 个，目前没有重复。一旦出现重复，扫描就结束；否则要全部查完。`,
  allClear: (cells) => `已填的 ${cells} 个格子中没有重复的数字。但这并不保证盘面有解。`,
  solved: "没有重复的数字，也没有空格：这是一个完整的解。",
  clash: ({ unit, index, digit, cells }, symbols) =>
    `${symbols[digit]} 在${chineseUnit([unit, index - 1])}出现了 ${cells.length} 次（${cells.join("、")}）`,
  unreached: (count) => `扫描提前停止，还有 ${count} 处冲突没有扫描到：`,
  later: (first, others) => `停止处之后的冲突：${first}${others > 0 ? `，另有 ${others} 处` : ""}`,

  ideas: (code) => [
    {
      title: "一个整数就是一个集合",
      text: "用第 `d` 位代表数字 `d`。出现过 3、7、8 的一行就是二进制的 `0110001000`，即 392。数字从 1 数起，所以第 0 位始终不用。",
    },
    {
      title: "一次检测，全部问到",
      text: "`|` 把这一格所在的行、列、宫见过的数字合在一起，`& bit` 只留下当前数字那一位。结果不为 0，就说明它出现过。",
    },
    {
      title: "用整除找到宫",
      text: `在 9×9 盘面上，\`${quotientIn(code, "r", 3)}\` 给出第几排宫，\`${quotientIn(code, "c", 3)}\` 给出这一排的第几个。上方每排各有三个宫，所以宫的编号是前者的三倍加上后者。`,
    },
    {
      title: "一遍就够",
      text: "互相冲突的两格总有先后：先到的留下标记，后到的一定会碰上它。所以每格最多读一次，也不会放过有重复的盘面。",
    },
  ],
};
