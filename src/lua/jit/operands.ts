// Lua's values in generated code: where they are, how they are copied, and tests of their types.

import { type Slot, Tag } from "../fengari.ts";
import { js, type Source } from "./source.ts";

/** Expressions for the two fields of a Slot. */
export interface Operand {
  readonly type: Source;
  readonly value: Source;
  /** Set for a constant. */
  readonly constant?: Slot;
}

export function tagged(tag: number, value: Source): Operand {
  return { type: js`${tag}`, value };
}

export function localsOf(register: number): Operand {
  return { type: js`t${register}`, value: js`v${register}` };
}

export function upvalueOf(index: number): Operand {
  return { type: js`upvalues[${index}].type`, value: js`upvalues[${index}].value` };
}

export function cellOf(register: number): Source {
  return js`stack[base+${register}]`;
}

/** The value comes first, as it may read the register's old type. */
export function setLocals(register: number, { type, value }: Operand): Source {
  return js`v${register}=${value};t${register}=${type};`;
}

export function copyInto(cell: Source, { type, value }: Operand): Source {
  return js`cell=${cell};cell.type=${type};cell.value=${value};`;
}

export function copyFrom(cell: Source, register: number): Source {
  return js`cell=${cell};t${register}=cell.type;v${register}=cell.value;`;
}

/** `wanted` is 1 for true and 0 for false, as in an instruction. */
export function hasTruth({ type, value }: Operand, wanted: number): Source {
  return js`${wanted === 0 ? js`!` : []}(${type}!==${Tag.nil}&&${value}!==false)`;
}

/** Leaves out the constants whose types are known to pass. */
function testAll(operands: readonly Operand[], passes: readonly number[], test: (type: Source) => Source): Source {
  const tests = operands.filter(({ constant }) => !passes.includes(constant?.type ?? -1)).map(({ type }) => test(type));
  return tests.length === 0 ? js`true` : tests.reduce((before, next) => js`${before}&&${next}`);
}

export function is(tag: number, ...operands: readonly Operand[]): Source {
  return testAll(operands, [tag], (type) => js`${type}===${tag}`);
}

/** The low bits of a tag are the basic type, which an integer shares with a float. */
export function areNumbers(...operands: readonly Operand[]): Source {
  return testAll(operands, [Tag.integer, Tag.float], (type) => js`(${type}&15)===${Tag.float}`);
}
