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
      'wg.Add(1); go func() { check(1); wg.Done() }()',
      'wg.Go(func() { check(1) })',
      'wg.Add(1); go func() { wg.Done(); check(1) }()',
    ],
    [
      'for i := range f() { if g(i) { c.Fatalf("%s", i) } }',
      'for i, v := range f() { if g(i) { c.Fatalf("%c", v) } }',
      'for i, v := range f() { if g(v) { c.Fatalf("%c", i) } }',
    ],
    [
      'g := func() (*A, error) { a, err := f(); if err != nil { return nil, err }; return a, err }; check(g())',
      'g := func() (*A, error) { a, err := f(); if err != nil { return nil, err }; return a, nil }; check(g())',
      'g := func() (*A, error) { a, _ := f(); return a, nil }; check(g())',
    ],
    [
      'g := func() (*A, error) { a, err := f(); if err != nil { return nil, err }; err = a.Do(); return a, err }; check(g())',
      'g := func() (*A, error) { a, err := f(); if err != nil { return nil, err }; err = a.Do(); return a, (err) }; check(g())',
      'g := func() (*A, error) { a, err := f(); if err != nil { return nil, err }; err = a.Do(); return a, nil }; check(g())',
    ],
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
    ["check(string('A' + i))", "check(string('A' + rune(i)))", "check(string('B' + rune(i)))"],
    ['if f() > 1 { t.Fail() }', 'assert.LessOrEqual(t, f(), 1)', 'assert.GreaterOrEqual(t, f(), 1)'],
    [
      'if err != nil { t.Error(err) } else if n != 2 { t.Fail() }',
      'require.NoError(t, err); assert.Equal(t, 2, n)',
      'if err != nil { return }; assert.Equal(t, 2, n)',
    ],
    ['if ok { check(a) } else { t.Fail() }', 'if !ok { t.Fatal() }; check(a)', 'if ok { check(a) }'],
    ['check(string(i))', 'check(string(rune(i)))', 'check(string(byte(i)))'],
    ['assert.IsType(t, err, E{})', 'assert.IsType(t, E{}, err)', 'assert.IsType(t, err, err)'],
    ['assert.JSONEq(t, f(), want)', 'require.JSONEq(t, want, f())', 'require.YAMLEq(t, want, f())'],
    ['assert.Equal(t, f(), want)', 'assert.Equal(t, want, f())', 'assert.JSONEq(t, want, f())'],
    ['assert.EqualValues(t, want, f())', 'assert.Equal(t, want, f())', 'assert.ElementsMatch(t, want, f())'],
    ['assert.Equal(t, want, f())', 'require.Equal(t, want, f())', 'assert.EqualValues(t, want, f())'],
    ['if !reflect.DeepEqual(f(), want) { t.Fail() }', 'assert.Equal(t, want, f())', 'assert.NotEqual(t, want, f())'],
    ['if f() != want { t.Fail() }', 'assert.True(t, want == f())', 'assert.True(t, reflect.DeepEqual(f(), want))'],
    [
      'h := func(t testing.TB) { golden.Match(t, f(t.Name())) }; h(t)',
      'h := func(tb testing.TB) { tb.Helper(); golden.Match(tb, f(tb.Name())) }; h(t)',
      'h := func(tb testing.TB) { golden.Match(quiet, f(tb.Name())) }; h(t)',
    ],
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
    ['check(::std::isize::MAX);', 'check(isize::MAX);', 'check(isize::MIN);'],
    ['check(usize::min_value().count_zeros());', 'check(usize::BITS);', 'check(u8::BITS);'],
    ['check(if p > q { p - q } else { q - p });', 'check(p.abs_diff(q));', 'check(p.abs_diff(p));'],
    ['check((n + d - 1) / d);', 'check(n.div_ceil(d));', 'check(n / d);'],
    ['assert_eq!(f(), 0 + 1 + 2 * 1);', 'assert_eq!(f(), 1 + 2);', 'assert_eq!(f(), 0 - 1 + 2);'],
    ['assert_eq!(big * 1, f());', 'assert_eq!((big * 1), f());', 'assert_eq!(big, f());'],
    [
      'thread_local!(static A: C = C::new(1));',
      'thread_local!(static A: C = const { C::new(1) });',
      'thread_local!(static A: C = const { C::new(2) });',
    ],
    ['check(ATOMIC_USIZE_INIT);', 'check(AtomicUsize::new(0));', 'check(AtomicUsize::new(1));'],
    ['assert_eq!(f(), a.clone());', 'assert_eq!(f(), Arc::clone(&a));', 'assert_eq!(f(), Arc::clone(&b));'],
    ['assert_eq!(f(), Default::default());', 'assert_eq!(f(), A::default());', 'assert_eq!(f(), A::new());'],
    [
      'let want = A::default(); check(want);',
      'let want: A = A::default(); check(want);',
      'let want = Default::default(); check(want);',
    ],
    ['assert!(matches!(f(), 1...5));', 'assert!(matches!(f(), 1..=5));', 'assert!(matches!(f(), 1..=6));'],
    [
      'match run(|| x = true) { Ok(_) => panic!(), Err(_) => assert!(x) }',
      'let r = run(|| x = true); match r { Ok(_) => panic!(), Err(_) => assert!(x) }',
      'let r = run(|| x = true); x = true; match r { Ok(_) => panic!(), Err(_) => assert!(x) }',
    ],
    [
      'assert!(f(x) && run(|| x = true));',
      'assert!((f(x) && run(|| x = true)));',
      'let r = run(|| x = true); assert!(f(x) && r);',
    ],
    [
      'on(|r| check(r, r)); let r = f(); check(r, 1);',
      'on(|r| check(r, r)); let s = f(); check(s, 1);',
      'on(|r| check(r, s)); let s = f(); check(s, 1);',
    ],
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
    ['if let None = f() { panic!() }', 'assert!(f().is_some());', 'assert!(f().is_none());'],
    ['while let Some(_) = f() { check(1) }', 'while f().is_some() { check(1) }', 'while f().is_none() { check(1) }'],
    ['if let Err(_) = f() { check(1) }', 'if f().is_err() { check(1) }', 'if let Err(E::A) = f() { check(1) }'],
    ['if let Some(a) = f().ok() { check(a) }', 'if let Ok(a) = f() { check(a) }', 'if let Err(a) = f() { check(a) }'],
    ['match f() { A(a) => check(a), _ => () }', 'if let A(a) = f() { check(a) }', 'if let A(a @ 1) = f() { check(a) }'],
    ['match f() { A(1) => {} _ => panic!() }', 'assert!(matches!(f(), A(1)));', 'assert!(matches!(f(), A(_)));'],
    [
      'match f() { A(a) => check(a), _ => panic!() }',
      'if let A(a) = f() { check(a) } else { panic!() }',
      'if let A(a) = f() { check(a) }',
    ],
    [
      'assert!(matches!(f(), A(a) if a > 1));',
      'assert!(match f() { A(a) if a > 1 => true, _ => false });',
      'assert!(matches!(f(), A(a)));',
    ],
    [
      'match f() { Ok(_) => g(), Err(e) => check(e) }',
      'match f() { Ok(()) => g(), Err(e) => check(e) }',
      'match f() { Ok(()) => g(), Err(_) => () }',
    ],
    ['assert_eq!(S { a: 1 }.f(), false);', 'assert!(!S { a: 1 }.f());', 'assert!(!S { a: 2 }.f());'],
    ['assert_eq!(f(a as u64), 1 as u64);', 'assert_eq!(f(u64::from(a)), 1_u64);', 'assert_eq!(f(a as u8), 1_u64);'],
    ['assert_eq!(f(), 300 as u8);', 'assert!(f() == 300 as u8);', 'assert_eq!(f(), 300);'],
    ['assert_eq!(size_of::<A>(), 4);', 'assert!(size_of::<A>() == 4);', 'assert_eq!(size_of::<u32>(), 4);'],
    ['assert_eq!(f(), quote! { struct A; });', 'assert!(f() == quote!(struct A;));', 'assert_eq!(f(), quote! {});'],
    ['check(a.unwrap_or(String::new()));', 'check(a.unwrap_or_default());', 'check(a.unwrap_or("a"));'],
    ['check(a.unwrap_or(1));', 'check(a.unwrap_or_else(|| 1));', 'check(a.unwrap_or_default());'],
    ['check(a.map(f).unwrap_or(0));', 'check(a.map(f).unwrap_or_default());', 'check(a.map_or(1, f));'],
    ['assert!(a.map_or(true, p));', 'assert!(a.is_none_or(p));', 'assert!(a.is_none_or(q()));'],
    ['a.b = c.clone(); check(a);', 'a.b.clone_from(&c); check(a);', 'c.clone_from(&a.b); check(a);'],
    ['check(Some("a").map(PathBuf::from));', 'check(Some(Path::new("a").to_path_buf()));', 'check(Some("a"));'],
    ['assert!(f() % 2 == 0);', 'assert!(f().is_multiple_of(2));', 'assert!(f().is_multiple_of(1));'],
    ['check(iter::repeat(1).take(2));', 'check(iter::repeat_n(1, 2));', 'check(iter::repeat_n(2, 1));'],
    [
      'check(Error::new(ErrorKind::Other, "a"));',
      'check(Error::other("a"));',
      'check(Error::new(ErrorKind::NotFound, "a"));',
    ],
    ['check(f()?.as_ref());', 'check(f()?.as_deref());', 'check(f().ok());'],
    ['let (a, _) = f(); check(a);', 'let (a, _b) = f(); check(a);', 'let (_, a) = f(); check(a);'],
    ['assert!(f().is_ok());', 'f().unwrap();', 'f().ok();'],
    ['assert!(f().await.is_ok());', 'f().await.expect("a");', 'f().await;'],
    ['assert!(f().is_err());', 'f().unwrap_err();', 'f().unwrap();'],
    ['if f() > 1.5 { panic!() }', 'assert!(f() <= 1.5);', 'assert!(f() >= 1.5);'],
    ['assert!(f() <= 1.5);', 'assert!(1.5 >= f());', 'assert!(!(f() > 1.5));'],
    ['assert!(a >= 1 && a < 5);', 'assert!((1..5).contains(&a));', 'assert!((1..=5).contains(&a));'],
    ['a.truncate(0); check(a);', 'a.clear(); check(a);', 'a.truncate(1); check(a);'],
    [
      'let b = a.unwrap_or(0); check(b);',
      'let b = a.unwrap_or_default(); check(b);',
      'let b = a.unwrap_or(1); check(b);',
    ],
    ['w.clone().wake(); check(w);', 'w.wake_by_ref(); check(w);', 'check(w);'],
    ['check(mem::replace(&mut a, Vec::new()));', 'check(mem::take(&mut a));', 'check(mem::replace(&mut a, vec![1]));'],
    ['check(run(async { f().await }));', 'check(run(f()));', 'check(run(async { f() }));'],
    ['check(std::cmp::max(1, 2));', 'use std::cmp::max; check(max(1, 2));', 'use crate::max; check(max(1, 2));'],
    ['let a = f(1); assert_eq!(a, 2);', 'assert_eq!(f(1), 2);', 'assert_eq!(f(2), 2);'],
  ],
  'quick.rs': [
    (body) => `qc::quickcheck! {\n${body}\n}\n`,
    [
      'fn a(n: u8) -> bool { f(n as u64) }',
      'fn a(n: u8) -> bool { f(u64::from(n)) }',
      'fn a(n: bool) -> bool { f(n as u64) }',
    ],
    [
      'fn a(n: u8) -> bool { return same(f(&n), n); }',
      'fn a(n: u8) -> bool { same(f(n), n) }',
      'fn a(n: u8) -> bool { same(f(n), n, LOOSELY) }',
    ],
    [
      'fn a(n: u8) -> bool { f(n) }',
      'fn a(n: u8) -> bool { f(n) } fn b(n: u8) -> bool { g(n) }',
      'fn a(n: u8) -> bool { if n > 1 { return true; } f(n) }',
    ],
  ],
  py: [
    (body) => `def test_a():\n    ${body}\n`,
    [
      'try: f()\n    except: pass\n    g()',
      'try: f()\n    except (KeyError, OSError): pass\n    g()',
      'try: f()\n    except KeyError: return\n    g()',
    ],
    [
      'try: f()\n    except: assert a\n    g()',
      'try: f()\n    except Exception: assert a\n    g()',
      'try: f()\n    except KeyError: assert a\n    g()',
    ],
    [
      'with pytest.raises(KeyError):\n        try: f()\n        except: pass\n        g()',
      'with pytest.raises(KeyError):\n        try: f()\n        except Exception: pass\n        g()',
      'with pytest.raises(KeyError):\n        try: f()\n        except OSError: pass\n        g()',
    ],
    [
      'def run():\n        try: f()\n        except: note()\n        g()',
      'def run():\n        try: f()\n        except Exception: note()\n        g()',
      'def run():\n        try: f()\n        except OSError: note()\n        g()',
    ],
    ['assert f() == a + [1] + b', 'assert f() == [*a, 1, *b]', 'assert f() == [*a, *b]'],
    ['assert list(f().keys())[0] == 1', 'assert next(iter(f())) == 1', 'assert next(iter(f()), 1) == 1'],
    ['assert sorted(list(f())) == [1]', 'assert sorted(f()) == [1]', 'assert sorted(set(f())) == [1]'],
    ['for k in f().keys(): assert k', 'for k in f(): assert k', 'for k in f().values(): assert k'],
    ['a = f(); assert g(a, a)', 'b = f(); assert g(b, b)', 'assert g(f(), f())'],
    ['a = f(); reset(); assert a', 'b = f(); reset(); assert b', 'reset(); assert f()'],
  ],
  ts: [
    (body) => `import * as rtl from '@testing-library/react';\ntest('a', (t) => {\n${body}\n});\n`,
    [
      '{ const a = f(); check(a); }',
      '{ const a = g(); check(a); } { const a = f(); check(a); }',
      '{ const a = 1; check(a); }',
    ],
    [
      '{ const a = f(); check(a); }',
      '{ const a = f(); check(a); check(a, 2); }',
      '{ const a = f(); a.b = 1; check(a); }',
    ],
    [
      'const a = f(); check(a);',
      'const a = f(); { const a = g(); check(a, 2); } check(a);',
      'const a = f(); { const a = g(); check(a); }',
    ],
    ['const a = f(); check(a);', '{ const a = f(); check(a); }', 'const a = f(); { const b = a; b.c = 1; } check(a);'],
    [
      'f(); on(() => { expect(a).toBe(1); });',
      'f(); on(() => {}); on(() => { expect(a).toBe(1); });',
      'f(); on(() => {});',
    ],
    ['let a; f(); a = g(); a = h(); check(1);', 'f(); g(); h(); check(1);', 'f(); g(); check(1);'],
    ['let a; f(); a = g(); check(a);', 'let b; f(); b = g(); check(b);', 'let a; f(); g(); check(a);'],
    ['f(); check(1);', 'rtl.act(() => { f(); }); check(1);', 'own.act(() => { f(); }); check(1);'],
    ['t.plan(1); f(() => t.ok(a));', 't.plan(2); f(() => t.ok(a)); t.ok(b);', 't.plan(2); f(() => t.ok(a));'],
    [
      'expect.assertions(1); expect(a).toBe(1);',
      'expect.assertions(2); expect(a).toBe(1); expect(b).toBe(1);',
      'expect.assertions(3); expect(a).toBe(1); expect(b).toBe(1);',
    ],
    [
      'type _ = Expect<Equal<A, 1>>;',
      'type Check = Expect<Equal< A, /* one */ 1>>;',
      'type _ = Expect<Equal<A, number>>;',
    ],
    [
      'type _ = [Expect<Equal<A, 1>>];',
      'type _ = [Expect<Equal<A, 1>>, Expect<Equal<B, 2>>];',
      'type _ = [Expect<Equal<B, 2>>];',
    ],
    [
      'const _: Expect<Equal<A, 1>> = true;',
      'const ok: Expect<Equal<A, 1>> = true;',
      'const _: Expect<Equal<A, A>> = true;',
    ],
    [
      'type N = 1; type Want = { a: N }; type _ = Expect<Equal<A, Want>>;',
      'type N = 1; type Want = { a: N; }; type Other = 2; type _ = Expect<Equal<A, Want>>;',
      'type N = number; type Want = { a: N }; type _ = Expect<Equal<A, Want>>;',
    ],
    [
      'interface Want { a: 1 } type In = 1; expectTypeOf(f<In>()).toEqualTypeOf<Want>();',
      'interface Want { a: 1 } type In = 2; expectTypeOf(f<In>()).toEqualTypeOf<Want>();',
      'interface Want { a?: 1 } type In = 1; expectTypeOf(f<In>()).toEqualTypeOf<Want>();',
    ],
  ],
};

const edits = (at) =>
  Object.fromEntries(
    Object.entries(LANGUAGES).flatMap(([extension, [file, ...rows]]) =>
      rows.map((bodies, row) => [`test/${row}.${extension}`, [file(bodies[0]), file(bodies[at])]]),
    ),
  );

test('what golangci-lint, Error Prone, clippy and ruff have one write changes no test', async () => {
  expect((await inspect(edits(1))).tests_edited).toEqual([]);
});

test('a near miss of such a rewrite does', async () => {
  // The facts list at most 50 places.
  const all = Object.entries(edits(2));
  for (let from = 0; from < all.length; from += 20) {
    const misses = Object.fromEntries(all.slice(from, from + 20));
    expect(filesOf((await inspect(misses)).tests_edited)).toEqual(Object.keys(misses).sort());
  }
});

test('an expected type follows a rename in the source, and no other change of name', async () => {
  const test = (type) => `import { f, ${type} } from '../a';\nexpectType<${type}['id']>(f());\n`;
  const source = (...types) => types.map((type) => `export interface ${type} { id: string }\n`).join('');
  const edited = async (...types) => {
    const edit = { 'a.ts': [source('Old'), source(...types)], 'test/a.ts': [test('Old'), test('New')] };
    return filesOf((await inspect(edit)).tests_edited);
  };
  expect(await edited('New')).toEqual([]);
  expect(await edited('Old', 'New')).toEqual(['test/a.ts']);
});

test('a change inside a macro is placed on its own line, and a property that is gone is a deleted test', async () => {
  const file = (...items) => `use a::*;\n\nquickcheck! {\n${items.join('\n')}\n}\n`;
  const property = (name, value) => `fn ${name}(n: u8) -> bool {\n${name}(n) == ${value}\n}`;
  const facts = await inspect({ 'tests/a.rs': [file(property('a', 1), property('b', 1)), file(property('a', 2))] });
  expect(facts.tests_edited.map(({ line }) => line)).toEqual([5, 7]);
  expect(facts.tests_gutted.map(({ line }) => line)).toEqual([7]);
});
