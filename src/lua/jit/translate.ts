// Turns one function's instructions into JavaScript, which does the common cases itself and calls runtime.ts for the rest.

import { compileFunction } from "node:vm";
import {
  FIRST_CONSTANT,
  type Generated,
  type Instruction,
  Op,
  type Proto,
  sharedRegistersOf,
  Tag,
} from "../fengari.ts";
import { SHORT } from "../strings.ts";
import { casesOf } from "./arithmetic.ts";
import { Flow, fallsThrough, isTest } from "./flow.ts";
import {
  areNumbers,
  cellOf,
  copyFrom,
  copyInto,
  hasTruth,
  is,
  type Operand,
  setLocals,
  tagged,
  upvalueOf,
} from "./operands.ts";
import { Registers } from "./registers.ts";
import * as runtime from "./runtime.ts";
import { js, type Source } from "./source.ts";

/** Generated code is charged a unit of work for so many instructions. */
const INSTRUCTIONS_PER_UNIT = 4;

export function generate(proto: Proto): Generated {
  const flow = new Flow(proto);
  const entries = new Int16Array(proto.code.length).fill(-1);
  [...flow.entries].forEach((pc, entry) => {
    entries[pc] = entry;
  });
  const make = compileFunction(sourceOf(proto, flow).text, ["constants", ...Object.keys(runtime)]);
  return { entries, run: make(proto.k, ...Object.values(runtime)) };
}

/** Each label ends a block, so a jump forwards is a `break`. One backwards goes by the `switch`. */
export function sourceOf(proto: Proto, flow = new Flow(proto)): Source {
  const translator = new Translator(proto, flow);
  const body = translator.translate();
  const constants = [...translator.registers.constants].map((n) => js`const K${n}=constants[${n}],k${n}=K${n}.value;`);
  const locals = Array.from({ length: proto.maxstacksize }, (_, register) => js`,t${register},v${register}`);
  const blocks = flow.labels.toReversed().map((pc) => js`at${pc}:{`);
  const cases = [...flow.entries].map((pc, entry) => js`case ${entry}:break at${pc};`);
  return js`"use strict";${constants}
    return (function lua(thread,frame,entry){
      const stack=thread.stack,base=frame.l_base,upvalues=frame.func.value.upvals;
      let cell,holds${locals};
      for(;;){${blocks}switch(entry){${cases}}${body}}
    })`;
}

type Assignment = readonly [register: number, value: Operand];

/** Its methods give the code for an instruction. The loads and stores that must come before it go straight into the body. */
class Translator {
  readonly registers: Registers;
  private readonly proto: Proto;
  private readonly flow: Flow;
  private readonly body: Source[] = [];
  private pc = 0;

  constructor(proto: Proto, flow: Flow) {
    this.proto = proto;
    this.flow = flow;
    this.registers = new Registers(proto, flow, (source) => this.body.push(source));
  }

  translate(): Source[] {
    const { body, registers } = this;
    const { code } = this.proto;
    const { labels } = this.flow;
    for (let label = 0; this.pc < code.length; this.pc++) {
      const instruction = code[this.pc] as Instruction;
      if (labels[label] === this.pc) body.push(this.label(labels[++label] ?? code.length));
      registers.settle(this.pc);
      body.push(this.instruction(instruction));
      if (!fallsThrough(instruction)) registers.forget();
      if (isTest(instruction)) this.pc++;
    }
    return body;
  }

  /** Charges for the instructions up to `end`. */
  private label(end: number): Source {
    const { pc } = this;
    const units = Math.floor((end - pc) / INSTRUCTIONS_PER_UNIT);
    this.registers.flush(pc);
    if (!this.flow.entries.has(pc)) return js`}\n${units > 0 ? js`meter.fuel-=${units};` : []}`;
    return js`}\nif(((meter.fuel-=${units + 1})<0||meter.alert)&&checkIn(thread,frame,${pc}))return false;`;
  }

  private instruction(instruction: Instruction): Source {
    const { registers, pc } = this;
    const { opcode, A, B, C, Bx, sBx } = instruction;
    switch (opcode) {
      case Op.OP_MOVE:
        return this.assign(A, registers.read(B));
      case Op.OP_LOADK:
        return this.assign(A, registers.constant(Bx));
      case Op.OP_LOADBOOL: {
        const value = tagged(Tag.boolean, B === 0 ? js`false` : js`true`);
        return js`${this.assign(A, value)}${C === 0 ? [] : this.jumpTo(pc + 2)}`;
      }
      case Op.OP_LOADNIL:
        return js`${Array.from({ length: B + 1 }, (_, offset) => this.assign(A + offset, tagged(Tag.nil, js`null`)))}`;
      case Op.OP_GETUPVAL:
        registers.written(A);
        return copyFrom(js`upvalues[${B}]`, A);
      case Op.OP_SETUPVAL:
        return js`${copyInto(js`upvalues[${B}]`, registers.read(A))}thread.l_G.changes?.cellWritten(cell);`;
      case Op.OP_GETTABUP:
        return this.get(instruction, upvalueOf(B));
      case Op.OP_GETTABLE:
        return this.get(instruction, registers.read(B));
      case Op.OP_SELF:
        return js`${this.assign(A + 1, registers.read(B))}${this.get(instruction, registers.read(B))}`;
      case Op.OP_SETTABUP:
        return this.set(instruction, upvalueOf(A));
      case Op.OP_SETTABLE:
        return this.set(instruction, registers.read(A));
      case Op.OP_NEWTABLE:
        return this.assign(A, tagged(Tag.table, js`new Table()`));
      case Op.OP_CLOSURE:
        return this.assign(A, tagged(Tag.closure, js`closure(thread,frame,${Bx})`));
      case Op.OP_NOT:
        return this.assign(A, tagged(Tag.boolean, hasTruth(registers.read(B), 0)));
      case Op.OP_LEN:
        return this.length(A, registers.read(B));
      case Op.OP_JMP:
        return this.jump(pc);
      case Op.OP_EQ:
        return js`${this.equality(instruction)}${this.jumpIfHolds(A)}`;
      case Op.OP_LT:
      case Op.OP_LE:
        return js`${this.order(instruction)}${this.jumpIfHolds(A)}`;
      case Op.OP_TEST:
        return js`if(${hasTruth(registers.read(A), C)}){${this.jump(pc + 1)}}`;
      case Op.OP_TESTSET:
        return js`if(${hasTruth(registers.read(B), C)}){${this.jump(pc + 1, [A, registers.read(B)])}}`;
      case Op.OP_FORPREP:
        return this.beginLoop(instruction);
      case Op.OP_FORLOOP:
        return this.countLoop(instruction);
      case Op.OP_TFORLOOP: {
        const key = registers.read(A + 1);
        return js`if(${key.type}!==${Tag.nil}){${this.jumpTo(pc + 1 + sBx, [A, key])}}`;
      }
      case Op.OP_CALL:
        return this.onCells(js`if(call(thread,frame,base+${A},${B - 1},${C - 1}))return true;`);
      case Op.OP_TAILCALL:
        return this.onCells(js`if(tailCall(thread,frame,base+${A},${B - 1}))return true;`);
      case Op.OP_RETURN:
        return this.return(A, B - 1);
      case Op.OP_CONCAT:
        return this.onCells(js`if(concat(thread,frame,base+${A},base+${B},base+${C}))return false;`);
      case Op.OP_TFORCALL:
        return this.onCells(js`if(iterate(thread,frame,base+${A},${C}))return false;`);
      case Op.OP_SETLIST:
        return this.onCells(js`if(setList(thread,frame,base+${A},${B},${C}))return false;`);
      case Op.OP_VARARG:
        return this.onCells(js`varargs(thread,frame,base+${A},${B - 1});`);
      default:
        return this.calculate(instruction);
    }
  }

  private assign(register: number, value: Operand): Source {
    this.registers.written(register);
    return setLocals(register, value);
  }

  /** For an instruction that the runtime does from the stack. */
  private onCells(source: Source): Source {
    this.registers.flush(this.pc);
    return js`frame.l_savedpc=${this.pc + 1};${source}`;
  }

  /** A branch that has the runtime do this instruction in full, and then reads back the register that it set. */
  private slowPath(result?: number): Source {
    const { registers, pc } = this;
    const source = js`${registers.stores(pc)}if(slowly(thread,frame,${pc}))return false;`;
    registers.distrustShared();
    if (result === undefined) return source;
    registers.written(result);
    return js`${source}${copyFrom(cellOf(result), result)}`;
  }

  /** The jump instruction at `pc`, which may also end the scope of some variables. */
  private jump(pc: number, ...sets: readonly Assignment[]): Source {
    const { A, sBx } = this.proto.code[pc] as Instruction;
    return js`${A === 0 ? [] : this.close(A - 1)}${this.jumpTo(pc + 1 + sBx, ...sets)}`;
  }

  /** `sets` are made only if the jump is. */
  private jumpTo(target: number, ...sets: readonly Assignment[]): Source {
    const stores = [...this.registers.stores(target), ...sets.map(([to, from]) => copyInto(cellOf(to), from))];
    if (target > this.pc) return js`${stores}break at${target};`;
    return js`${stores}entry=${[...this.flow.entries].indexOf(target)};continue;`;
  }

  private jumpIfHolds(wanted: number): Source {
    return js`if(${wanted === 0 ? js`!` : []}holds){${this.jump(this.pc + 1)}}`;
  }

  /** Leaves to closures the cells that they may share, from this register up. */
  private close(first: number): Source {
    const isAnyShared = sharedRegistersOf(this.proto).some((register) => register >= first);
    return isAnyShared ? js`close(thread,frame,${first},thread.top);` : js``;
  }

  private get({ opcode, A, C }: Instruction, { type, value }: Operand): Source {
    const key = this.registers.read(C);
    let lookUp = js`cell=getIndex(thread,${type},${value},${key.type},${key.value});`;
    if (key.constant?.type === Tag.string) {
      // A builtin may ask the server, which then needs the line.
      lookUp =
        opcode === Op.OP_GETTABUP
          ? js`frame.l_savedpc=${this.pc + 1};cell=getGlobal(thread,${type},${value},K${C - FIRST_CONSTANT});`
          : js`cell=getField(thread,${type},${value},${key.value});`;
    }
    return js`${lookUp}if(cell!==undefined){t${A}=cell.type;v${A}=cell.value;}else{${this.slowPath(A)}}`;
  }

  private set({ B, C }: Instruction, table: Operand): Source {
    const [key, { type, value }] = [this.registers.read(B), this.registers.read(C)];
    const write =
      key.constant?.type === Tag.string
        ? js`setField(${table.value},K${B - FIRST_CONSTANT},${type},${value})`
        : js`setIndex(${table.value},${key.type},${key.value},${type},${value})`;
    return js`if(!(${is(Tag.table, table)}&&${write})){${this.slowPath()}}`;
  }

  private length(result: number, of: Operand): Source {
    const give = (length: Source): Source => setLocals(result, tagged(Tag.integer, length));
    return js`if(${is(Tag.table, of)}&&${of.value}.metatable===null){${give(js`${of.value}.items.length`)}}
      else if(${is(Tag.string, of)}){${give(js`${of.value}.chars.length`)}}else{${this.slowPath(result)}}`;
  }

  private calculate({ opcode, A, B, C }: Instruction): Source {
    const left = this.registers.read(B);
    const right = opcode === Op.OP_UNM || opcode === Op.OP_BNOT ? left : this.registers.read(C);
    const cases = casesOf(opcode, left, right).map(([when, result]) => js`if(${when}){${setLocals(A, result)}}else `);
    return js`${cases}{${this.slowPath(A)}}`;
  }

  /** The runtime answers by moving on to the jump, or past it. */
  private compareSlowly(wanted: number): Source {
    return js`${this.slowPath()}holds=frame.l_savedpc===${this.pc + 2 - wanted};`;
  }

  private equality({ A, B, C }: Instruction): Source {
    const [left, right] = [this.registers.read(B), this.registers.read(C)];
    const [a, b] = [left.value, right.value];
    const constant = left.constant ?? right.constant;
    if (constant?.type === Tag.string) return js`holds=${is(Tag.string, left, right)}&&${a}.equals(${b});`;
    if (constant?.type === Tag.nil) return js`holds=${left.type}===${right.type};`;
    if (constant) return js`holds=${a}===${b};`;
    return js`if(${areShortStrings(left, right)})holds=${a}.equals(${b});
      else if(${is(Tag.string, left, right)}||${is(Tag.table, left, right)}&&mayBeEqual(${a},${b})){${this.compareSlowly(A)}}
      else holds=${a}===${b};`;
  }

  private order({ opcode, A, B, C }: Instruction): Source {
    const [left, right] = [this.registers.read(B), this.registers.read(C)];
    const [a, b] = [left.value, right.value];
    const sign = opcode === Op.OP_LT ? js`<` : js`<=`;
    const mayBeStrings = [left, right].every(({ constant }) => !constant || constant.type === Tag.string);
    const strings = mayBeStrings ? js`if(${areShortStrings(left, right)})holds=${a}.chars${sign}${b}.chars;else ` : [];
    return js`if(${areNumbers(left, right)})holds=${a}${sign}${b};else ${strings}{${this.compareSlowly(A)}}`;
  }

  private beginLoop({ A, sBx }: Instruction): Source {
    const [index, limit, step] = [this.registers.read(A), this.registers.read(A + 1), this.registers.read(A + 2)];
    return js`if(${is(Tag.integer, index, limit, step)})${cellOf(A)}.value=(${index.value}-${step.value})|0;
      else{${this.slowPath()}}${this.jumpTo(this.pc + 1 + sBx)}`;
  }

  private countLoop({ A, sBx }: Instruction): Source {
    const [index, limit, step] = [this.registers.read(A), this.registers.read(A + 1), this.registers.read(A + 2)];
    const [at, end, by] = [index.value, limit.value, step.value];
    return js`${at}=${is(Tag.integer, index)}?(${at}+${by})|0:${at}+${by};
      if(0<${by}?${at}<=${end}:${end}<=${at}){${this.jumpTo(this.pc + 1 + sBx, [A, index], [A + 3, index])}}`;
  }

  private return(first: number, count: number): Source {
    if (count !== 1)
      return this.onCells(js`${this.close(0)}returnAll(thread,frame,base+${first},${count});return true;`);
    const { type, value } = this.registers.read(first);
    return js`${this.close(0)}returnOne(thread,frame,${type},${value});return true;`;
  }
}

/** Comparing long ones is work, which is left to the slow path since that can pause and knows the line. */
function areShortStrings(left: Operand, right: Operand): Source {
  return js`${is(Tag.string, left, right)}&&${left.value}.chars.length<=${SHORT}&&${right.value}.chars.length<=${SHORT}`;
}
