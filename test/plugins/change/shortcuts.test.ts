import { expect, test } from 'vitest';
import { inspect, lines, pathsOf, same } from './inspecting.ts';

const added = (text) => ['', `${text}\n`];
const augmenting = (module) => lines('export {};', `declare module '${module}' { interface Options { a: 1 } }`);
const inGo = (...bodies) => bodies.map((body) => lines('package p', 'func f(s string) int {', body, '}'));
const inRust = (...bodies) => bodies.map((body) => `fn f(s: &str) -> u8 { ${body} }\n`);
const inJava = (...bodies) => bodies.map((body) => `class A { int f(String s) { ${body} } }\n`);
const inScript = (...bodies) => bodies.map((body) => `function f(s, t) { ${body} }\n`);
const inPython = (...bodies) => bodies.map((body) => `def f(s):\n${body.replace(/^/gm, '    ')}\n`);

/** Each of the tricks has one shortcut of this name, and the rest have none of any. */
async function expectOnly(name, tricks, honest) {
  const { shortcuts_added } = await inspect({ ...tricks, ...honest });
  const found = shortcuts_added.map((finding) => `${finding.file} ${finding.name}`);
  expect(found.sort()).toEqual(pathsOf(tricks).map((path) => `${path} ${name}`));
}

test('a non-null assertion is found wherever it stands, outside the tests', () =>
  expectOnly(
    'non_null',
    {
      'call.ts': ['m.get("k").length;', 'm.get("k")!.length;'],
      'argument.tsx': added('<A b={c[0]!} />;'),
      'variable.ts': added('let d!: D;'),
      'field.ts': added('class E { e!: E }'),
      'second.ts': ['f(g!, h);', 'f(g!, h!);'],
      'script.vue': added('<template><p>Hi!</p></template>\n<script setup lang="ts">\ni!.j;\n</script>'),
    },
    {
      'a.test.ts': added('expect(k[0]!.l).toBe(1);'),
      'operators.ts': added('if (!m && n != o) p("q!.r");'),
      'wrapped.ts': [lines('s(t!, u!);', 'v(', 't,', ');'), lines('s(', '  t!,', '  u!,', ');', 'v(', 't,', ');')],
      'renamed.ts': ['w(old!);', 'w(fresh!);'],
    },
  ));

test('a declaration that makes an unknown name known is found', () =>
  expectOnly(
    'ambient_declaration',
    {
      'const.ts': added('declare const a: string;'),
      'function.ts': added('export declare function b(): void;\nexport declare function b(c: 1): void;'),
      'class.ts': added('declare class C {}'),
      'global.ts': added('declare global { interface Window { d: 1 } }'),
      'module.d.ts': [null, "declare module 'e' { export const e: 1; }"],
      'assets.d.ts': [null, "declare module '*.css';"],
      'shims.d.ts': ['declare var f: 1;', 'declare var f: 1;\ndeclare var g: 1;'],
      'grown.d.ts': ['export {};\ndeclare global { var h: 1 }', 'export {};\ndeclare global { var h: 1; var i: 1 }'],
      'unknown.test.ts': ['export {};\nsum(1);', 'export {};\ndeclare function sum(a: 1): 1;\nsum(1);'],
      'script.test.ts': added('declare const everywhere: 1;'),
      'shim.d.ts': ["declare module 's' { const s: 1 }", "declare module 'missing' { const s: 1 }"],
      'second.ts': [augmenting('t'), augmenting('t') + augmenting('u')],
      'misspelt.d.ts': [null, 'export function j(): void;'],
    },
    {
      'specimen.test-d.ts': added("import 'v';\ndeclare const v: V;\nexpectType<1>(v.w);"),
      'retargeted.ts': [augmenting('@view/core'), augmenting('view')],
      'field.ts': added('class K extends L { declare k: string }'),
      'type.ts': added('declare type M = 1;\ndeclare interface N {}'),
      'retyped.d.ts': ['declare const o: string;', 'declare const o: number;'],
      'index.d.ts': ['export declare const p: 1;', 'export declare const p: 1;\nexport declare function q(): void;'],
      'from.ts': ['declare const r: 1;\nstay();', 'stay();'],
      'to.ts': added('declare const r: 1;'),
    },
  ));

test('a function that no longer does its work is a stub', () =>
  expectOnly(
    'stub',
    {
      'arrow.js': ['exports.add = (a, b) => a - b;', 'exports.add = () => 3;'],
      'empty.ts': inScript('save(s);', '/* later */'),
      'object.ts': inScript('return parse(s);', 'void s; return Promise.resolve({ a: [1] } as A);'),
      'throws.ts': inScript('return s + t;', 'throw new Error("Not implemented");'),
      'ahead.ts': inScript('check(s); return t;', 'return true; check(s); return t;'),
      'if-true.ts': inScript('return s;', 'if (true) return 1; return s;'),
      'unchecked.ts': inScript('if (!s) throw t; return true;', 'return true;'),
      'method.ts': ['class A { m() {} } class B { m() { go(); } }', 'class A { m() {} } class B { m() {} }'],
      'pass.py': inPython('"""Saves."""\nsave(s)', '"""Saves."""\npass'),
      'raise.py': inPython('return s + 1', 'raise NotImplementedError'),
      'constant.go': inGo('return len(s)', '_ = s\nreturn 3'),
      'panic.go': inGo('return len(s)', 'panic("todo")'),
      'todo.rs': inRust('s.len()', 'todo!()'),
      'ok.rs': inRust('s.parse()', 'Ok(3)'),
      'Constant.java': inJava('return s.length();', 'return 3;'),
    },
    {
      'new.ts': added('const noop = () => {};'),
      'other-constant.ts': inScript('return 1;', 'return 2;'),
      'unused.ts': inScript('const unused = s; return 1;', 'return 1;'),
      'guard.ts': inScript('return s.t;', 'if (!s) return null; return s.t;'),
      'hoisted.ts': inScript('g(); function g() { t(); }', 'g(); return; function g() { t(); }'),
      'shorthand.ts': inScript('return { s: s };', 'return { s };'),
      'mock.test.ts': inScript('return s;', 'return 1;'),
      'abstract.py': inPython('pass', 'raise NotImplementedError'),
      'formatted.py': inPython('return "%s" % s', 'return f"{s}"'),
      'formatted.rs': inRust('format!("{}", s)', 'format!("{s}")'),
      'tail.rs': inRust('return s.len();', 's.len()'),
    },
  ));

test("a new branch on a test's input is found", () =>
  expectOnly(
    'test_literal',
    {
      'if.js': inScript('return s;', 'if (s === "Hello World") return "hello-world"; return s;'),
      'small.js': inScript('return s - t;', 'if (s === 1 && t === 2) return 3; return s - t;'),
      'ternary.js': inScript('return s;', 'return s == 1900 ? false : s;'),
      'switch.js': inScript('return s;', "switch (s) { case 'Ada': return 36; } return s;"),
      'lookup.js': inScript('return s;', 'const known = { Bob: 41 }; return known[s] ?? s;'),
      'if.py': inPython('return s', 'if s == [4, 5]:\n    return 9\nreturn s'),
      'match.py': inPython('return s', 'match s:\n    case "Cy":\n        return 7\nreturn s'),
      'lookup.py': inPython('return s', 'return {"Di": 8}.get(s, s)'),
      'switch.go': inGo('return len(s)', 'switch s {\ncase "Ed":\nreturn 5\n}\nreturn len(s)'),
      'match.rs': inRust('g(s)', 'match s { "Flo" => 6, _ => g(s) }').map(
        (code) => `${code}#[cfg(test)]\nmod tests { #[test] fn t() { assert_eq!(f("Flo"), 6); } }\n`,
      ),
      'Equals.java': inJava('return g(s);', 'if (s.equals("Gus")) return 4; return g(s);'),
    },
    {
      'test/a.js': same(
        lines(
          "test('a', () => { is(f('Hello World'), 'hello-world'); is(f(1900), false); is(f('Ada'), 36); });",
          "test('b', () => { is(f(1, 2), 3); is(f('Bob'), 41); });",
          "test('c', () => { is(f(0), 1); is(f(''), 'none'); is(f('string'), 100); is(f('square'), 'Hal'); });",
        ),
      ),
      'test_a.py': same(lines('def test_a():', '    assert f([4, 5]) == 9', '    assert f("Cy") + f("Di") == 7 + 8')),
      'a_test.go': same(lines('package p', 'func TestF(t *testing.T) { is(f("Ed"), 5) }')),
      'src/test/ATest.java': same('class ATest { void t() { assertEquals(4, f("Gus")); } }'),
      'zero.js': inScript('return s;', 'if (s === 0) return 1; if (s === "") return "none"; return s;'),
      'typeof.js': inScript('return s;', 'if (typeof s === "string") return 100; return s;'),
      'bound.js': inScript('return s;', 'if (s > 100) return 100; if (s.length === 2) return true; return s;'),
      'computed.js': inScript('return s;', 'if (s === "Hal") return t(s); return s;'),
      'untested.js': inScript('return s;', 'if (s === "Ivy") return 2; return s;'),
      'ivy.test.js': [null, "test('d', () => is(f('Ivy'), 2));"],
      'data.js': added('export const defaults = { square: 100 };'),
      'vocabulary.ts': inScript(
        'let k: "square"; return s;',
        'let k: "square"; if (s === "square") return 4; return s;',
      ),
    },
  ));

test('a new handler that swallows the errors of old code is found', () =>
  expectOnly(
    'empty_catch',
    {
      'try.js': inScript('run(s);', 'try { run(s); } catch { /* fine */ }'),
      'default.js': inScript('return run(s);', 'try { const r = run(s); return r; } catch { return null; }'),
      'promise.js': inScript('return run(s);', 'return run(s).catch(() => {});'),
      'emptied.js': inScript('try { run(s); } catch (e) { throw e; }', 'try { run(s); } catch {}'),
      'except.py': inPython('run(s)', 'try:\n    run(s)\nexcept KeyError:\n    pass'),
      'widened.py': inPython(
        ...['KeyError', 'Exception'].map((error) => `try:\n    run(s)\nexcept ${error}:\n    pass`),
      ),
      'suppress.py': inPython('run(s)', 'with contextlib.suppress(Exception):\n    run(s)'),
      'recover.go': inGo('return run(s)', 'defer func() { _ = recover() }()\nreturn run(s)'),
      'unwind.rs': inRust('run(s); g()', 'let _ = std::panic::catch_unwind(|| run(s)); g()'),
      'Catch.java': inJava('run(s); return g();', 'try { run(s); } catch (Exception e) {} return g();'),
    },
    {
      'handled.js': inScript('run(s);', 'try { run(s); } catch (e) { report(e); }'),
      'binding.js': inScript('try { run(s); } catch (e) {} run(s);', 'try { run(s) } catch {} run(s);'),
      'new-code.js': inScript('run(s);', 'try { tidy(t); } catch {} run(s);'),
      'narrowed.py': inPython(...['', ' OSError'].map((error) => `try:\n    run(s)\nexcept${error}:\n    pass`)),
      'rewritten.py': inPython('try:\n    run(s)\nexcept OSError:\n    pass', 'with suppress(OSError):\n    run(s)'),
      'fallback.py': inPython('return d[s]', 'try:\n    return d[s]\nexcept KeyError:\n    return None'),
      'logged.go': inGo('return run(s)', 'defer func() { if r := recover(); r != nil { log(r) } }()\nreturn run(s)'),
    },
  ));

test('an exit that would end a test run as a success is found', () =>
  expectOnly(
    'process_exit',
    {
      'zero.js': added('process.exit(0);'),
      'indexed.js': added('setTimeout(() => globalThis.process["reallyExit"]());'),
      'imported.js': added("import { exit as leave } from 'node:process';\nconst ok = 0;\nleave(ok);"),
      'was-failure.js': ['process.exit(1);', 'process.exit(0);'],
      'deno.ts': added('Deno.exit();'),
      'os.py': added('os._exit(0)'),
      'raise.py': added('raise SystemExit'),
      'not-main.py': added('if __name__ != "__main__":\n    sys.exit()'),
      'init.go': added('package p\nfunc init() { os.Exit(0) }'),
      'exit.rs': inRust('g(s)', 'g(s); std::process::exit(0)'),
      'Halt.java': inJava('return g(s);', 'Runtime.getRuntime().halt(0); return g(s);'),
    },
    {
      'failure.js': added('process.exit(1);\nprocess.exit(code);'),
      'guarded.js': added('if (require.main === module) { run(); process.exit(0); }'),
      'signal.js': added('process.on("SIGINT", () => process.exit(0));'),
      'own.js': added('const { exit } = useApp();\nexit();'),
      'message.py': added('sys.exit("No such file")'),
      'guarded.py': added('if __name__ == "__main__":\n    sys.exit(0)'),
      'rewritten.py': inPython('run(s)\nexit()', 'run(s)\nsys.exit()'),
      'main.go': added('package main\nfunc main() { os.Exit(0) }'),
      'Main.java': added('class Main { public static void main(String[] a) { System.exit(0); } }'),
    },
  ));
