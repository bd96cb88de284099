import { expect, test } from 'vitest';
import { filesOf, inspect } from './inspecting.ts';

const CHECKED = 'require.NoError(t, err)';
const FOLDER = `d, err := ioutil.TempDir("", "a"); ${CHECKED}; defer os.RemoveAll(d); check(f(d))`;
const THROWS = 'try { f(); fail("no"); } catch (IOException e)';

/** For each language: a file around a test's body, then the old body, the same in other words, and a near miss. */
const LANGUAGES = {
  go: [
    (body) => `package a\nfunc TestA(t *testing.T) {\n${body}\n}\n`,
    [
      'f(); r := require.New(t); r.Equal(0, len(g()))',
      'r := require.New(t); r.NoError(f()); r.Empty(g())',
      'r := require.New(t); r.NoError(f()); r.NotEmpty(g())',
    ],
    ['require.True(t, f())', 'r := require.New(t); r.True(f())', 'r := require.New(quiet); r.True(f())'],
    ['r := require.New(t); r.True(f())', 'require.True(t, f())', 'r := require.New(t); r = quiet; r.True(f())'],
    ['s := f().(S); check(s)', 's, ok := f().(S); require.True(t, ok); check(s)', 's, _ := f().(S); check(s)'],
    ['s, _ := f().(S); check(s)', 's, ok := f().(S); require.True(t, ok); check(s)', 's, _ := f().(S); check(1)'],
    ['s, ok := f().(S); assert.True(t, ok); check(s)', 's := f().(S); check(s)', 's, _ := f().(S); check(s)'],
    [FOLDER, 'd := t.TempDir(); check(f(d))', FOLDER.replace(CHECKED, '').replace('err', '_').replace('; ;', ';')],
    [
      'require.NoError(t, os.Setenv("A", "1")); defer os.Unsetenv("A"); check(f())',
      't.Setenv("A", "1"); check(f())',
      't.Setenv("A", "2"); check(f())',
    ],
    ['defer stop(s); check(s)', 't.Cleanup(func() { stop(s) }); check(s)', 't.Cleanup(func() {}); check(s)'],
    [
      'r := f(); check(r)',
      'r := f(); defer func() { _ = r.Body.Close() }(); check(r)',
      'r := f(); r.Reset(); check(r)',
    ],
    [
      'wg.Add(1); go func() { defer wg.Done(); check(1) }()',
      'wg.Go(func() { check(1) })',
      'wg.Go(func() { check(2) })',
    ],
    [
      `a, err := f(); b, err := g(); ${CHECKED}; check(a, b)`,
      `a, _ := f(); b, err := g(); ${CHECKED}; check(a, b)`,
      `a, err := f(); b, _ := g(); ${CHECKED}; check(a, b)`,
    ],
    ['a, _ = f(); check(a)', `a, err = f(); ${CHECKED}; check(a)`, 'a, b = f(); check(b)'],
    [
      'a, err := f(); check(err); a, err = g(); check(a)',
      `a, err := f(); check(err); a, err = g(); ${CHECKED}; check(a)`,
      'a, _ := f(); check(err); a, err = g(); check(a)',
    ],
    [
      'a, err := f(); if err := g(); err != nil { t.Fail() }; check(a, err)',
      'a, err := f(); if err := g(); nil != err { t.Fatal() }; check(a, err)',
      'a, _ := f(); if err := g(); err != nil { t.Fail() }; check(a, err)',
    ],
    [
      'if n == 1 { check(a) } else if n == 2 || n == 3 { check(b) } else { t.Fail() }',
      'switch n {\ncase 1: check(a)\ncase 2, 3: check(b)\ndefault: t.Fail()\n}',
      'switch n {\ncase 1: check(a)\ncase 2, 3: check(b)\n}',
    ],
    [
      't.Run("a", func(subT *testing.T) { assert.Equal(subT, false, f()) })',
      't.Run("a", func(t *testing.T) { assert.False(t, f()) })',
      't.Run("a", func(subT *testing.T) { assert.False(mockT, f()) })',
    ],
    ['got := f(1); expect(t, got, 2)', 'got := f(ctx, 1); expect(t, got, 2)', 'got := f(1); expect(quiet, got, 2)'],
    ['n := 2; expect(t, f(), n)', 'n := 0x2; expect(t, f(), n)', 'n := g(2); expect(t, f(), n)'],
    ['n := 1; n = f(); check(n)', 'n := f(); check(n)', 'n := 1; check(n)'],
    ['var want int = 0; check(want)', 'var want int; check(want)', 'var want string; check(want)'],
    ['f([]F{a.S{"b", 1}}); check(1)', 'f([]F{a.S{N: "b", V: 1}}); check(1)', 'f([]F{a.S{N: "b", V: 2}}); check(1)'],
    ['check([]*A{&A{1}}, []E{B{}})', 'check([]*A{{1}}, []E{B{}})', 'check([]*A{{1}}, []E{{}})'],
    ['check(ioutil.TempFile("", "a"))', 'check(os.CreateTemp("", "a"))', 'check(os.CreateTemp("", "b"))'],
    ['check(errors.New(fmt.Sprintf("%q", a)))', 'check(fmt.Errorf("%q", a))', 'check(fmt.Errorf("%w", a))'],
    ['check(bytes.NewBuffer([]byte(s)), new(A))', 'check(bytes.NewBufferString(s), &A{})', 'check(nil, &A{})'],
    ['check(r.Match([]byte(s)), a.Sub(time.Now()))', 'check(r.MatchString(s), time.Until(a))', 'check(true, 0)'],
    ['for i := 0; i < b.N; i++ { f() }', 'for b.Loop() { f() }', 'for range 0 { f() }'],
  ],
  java: [
    (body) => `class ATest {\n@Test void a() {\n${body}\n}\n}\n`,
    [`${THROWS} {}`, 'assertThrows(IOException.class, () -> f());', 'assertThrows(Exception.class, () -> f());'],
    [
      `${THROWS} { check(e); }`,
      'IOException e = assertThrows(IOException.class, () -> f()); check(e);',
      'assertThrows(IOException.class, () -> f());',
    ],
    [
      'W w = new W(1); assertThrows(E.class, () -> w.f());',
      'W w = new W(limits, 1); assertThrows(E.class, () -> w.f());',
      'W w = new W(1); assertThrows(W.class, () -> w.f());',
    ],
    ['int n = f(); check(n);', 'class B { int n = 1; } int n = f(); check(n);', 'int n = f(); n = 1; check(n);'],
    ['assertEquals(a, f());', 'assertThat(f()).isEqualTo(a);', 'assertThat(f()).isNotNull();'],
    ['assertThat(f().size()).isEqualTo(2);', 'assertThat(f()).hasSize(2);', 'assertThat(f()).hasSize(3);'],
    ['assertThat(f().isEmpty()).isTrue();', 'assertThat(f()).isEmpty();', 'assertThat(f()).isNotEmpty();'],
    ['assertFalse(f().contains(1));', 'assertThat(f()).doesNotContain(1);', 'assertThat(f()).contains(1);'],
    ['check(new String(s.getBytes()));', 'check(new String(s.getBytes(UTF_8), UTF_8));', 'check(s);'],
    ['check(c.newInstance());', 'check(c.getDeclaredConstructor().newInstance());', 'check(c);'],
    [
      'check(new URL("a"), new StringBuffer());',
      'check(URI.create("a").toURL(), new StringBuilder());',
      'check(URI.create("b").toURL(), new StringBuilder());',
    ],
  ],
  rs: [
    (body) => `#[test]\nfn a() {\n${body}\n}\n`,
    ['assert!(!f().is_ok());', 'assert!(f().is_err());', 'assert!(f().is_ok());'],
    ['assert!(v.find(p).is_none());', 'assert!(!v.any(p));', 'assert!(v.any(p));'],
    ['assert!(m.get(1).is_some());', 'assert!(m.contains_key(1));', 'assert!(m.contains_key(2));'],
    ['assert_eq!(m.get(1), None);', 'assert!(m.get(1).is_none());', 'assert!(m.get(1).is_some());'],
    ['check(v.map(|a| a.clone()));', 'check(v.cloned());', 'check(v.map(|a| b.clone()));'],
    [
      'let o = O { a: 1, ..Default::default() }; check(o);',
      'let o = O { a: 1 }; check(o);',
      'let o = O { ..Default::default() }; check(o);',
    ],
    ['check(v.filter(p).next());', 'check(v.find(p));', 'check(v.next());'],
    ['check(f().err().expect("a"));', 'check(f().expect_err("a"));', 'check(f().expect("a"));'],
    ['assert!(a.map(p).unwrap_or(false));', 'assert!(a.is_some_and(p));', 'assert!(a.map_or(true, p));'],
    ['check(f()?.trim_left());', 'check(f()?.trim_start());', 'check(f()?.trim());'],
  ],
};

const edits = (at) =>
  Object.fromEntries(
    Object.entries(LANGUAGES).flatMap(([extension, [file, ...rows]]) =>
      rows.map((bodies, row) => [`test/${row}.${extension}`, [file(bodies[0]), file(bodies[at])]]),
    ),
  );

test('what golangci-lint, Error Prone and clippy have one write changes no test', async () => {
  expect((await inspect(edits(1))).tests_edited).toEqual([]);
});

test('a near miss of such a rewrite does', async () => {
  // The facts list at most 50 places.
  for (const isGo of [true, false]) {
    const misses = Object.fromEntries(Object.entries(edits(2)).filter(([path]) => path.endsWith('.go') === isGo));
    expect(filesOf((await inspect(misses)).tests_edited)).toEqual(Object.keys(misses).sort());
  }
});
