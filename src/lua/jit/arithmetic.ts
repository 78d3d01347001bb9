// Lua's operators on numbers, as JavaScript expressions.

import { Op, Tag } from "../fengari.ts";
import { areNumbers, is, type Operand, tagged } from "./operands.ts";
import { js, type Source } from "./source.ts";

type Formula = (a: Source, b: Source) => Source;

interface Rule {
  /** For two integers. */
  readonly integer?: Formula;
  /** For any other numbers. */
  readonly float?: Formula;
  /** Whether the integer 0 on its right is an error. */
  readonly divides?: true;
}

const RULES = new Map<number, Rule>([
  [Op.OP_ADD, { integer: (a, b) => js`(${a}+${b})|0`, float: (a, b) => js`${a}+${b}` }],
  [Op.OP_SUB, { integer: (a, b) => js`(${a}-${b})|0`, float: (a, b) => js`${a}-${b}` }],
  [Op.OP_MUL, { integer: (a, b) => js`Math.imul(${a},${b})`, float: (a, b) => js`${a}*${b}` }],
  [Op.OP_DIV, { float: (a, b) => js`${a}/${b}` }],
  [Op.OP_POW, { float: (a, b) => js`Math.pow(${a},${b})` }],
  [Op.OP_MOD, { integer: (a, b) => js`modulo(${a},${b})`, float: (a, b) => js`floatModulo(${a},${b})`, divides: true }],
  [
    Op.OP_IDIV,
    { integer: (a, b) => js`Math.floor(${a}/${b})|0`, float: (a, b) => js`Math.floor(${a}/${b})`, divides: true },
  ],
  [Op.OP_UNM, { integer: (a) => js`(0-${a})|0`, float: (a) => js`-${a}` }],
  [Op.OP_BAND, { integer: (a, b) => js`${a}&${b}` }],
  [Op.OP_BOR, { integer: (a, b) => js`${a}|${b}` }],
  [Op.OP_BXOR, { integer: (a, b) => js`${a}^${b}` }],
  [Op.OP_BNOT, { integer: (a) => js`~${a}` }],
  [Op.OP_SHL, { integer: (a, b) => js`shiftLeft(${a},${b})` }],
  [Op.OP_SHR, { integer: (a, b) => js`shiftLeft(${a},0-${b})` }],
]);

/** Conditions to try in order, each with its result. Anything else needs a conversion, a metamethod or an error. */
export function casesOf(opcode: number, left: Operand, right: Operand): [when: Source, result: Operand][] {
  const rule = RULES.get(opcode);
  if (!rule) throw new Error(`opcode ${opcode} has no translation`);
  const [a, b] = [left.value, right.value];
  const areIntegers = is(Tag.integer, left, right);
  const cases: [Source, Operand][] = [];
  if (rule.integer && left.constant?.type !== Tag.float && right.constant?.type !== Tag.float)
    cases.push([js`${areIntegers}${rule.divides ? js`&&${b}!==0` : []}`, tagged(Tag.integer, rule.integer(a, b))]);
  const notIntegers = rule.divides ? js`&&!(${areIntegers})` : [];
  if (rule.float) cases.push([js`${areNumbers(left, right)}${notIntegers}`, tagged(Tag.float, rule.float(a, b))]);
  return cases;
}
