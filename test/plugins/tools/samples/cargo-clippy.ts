const lints = 'pub fn a(v: &[u8]) -> bool {\n    return v.len() == 0;\n}\n';

export default {
  programs: ['cargo', 'cargo-clippy'],
  files: { 'Cargo.toml': '[package]\nname = "a"\nversion = "0.1.0"\nedition = "2021"\n' },
  clean: { 'src/lib.rs': 'pub fn a() {}\n' },
  findings: {
    files: { 'src/lib.rs': lints },
    expected: ['finding src/lib.rs:2 clippy::len_zero', 'finding src/lib.rs:2 clippy::needless_return'],
  },
  calls: [['cargo', 'clippy', '--fix', '--allow-dirty', '--', '-D', 'warnings']],
  log: ['cargo', 'clippy', '--', '-Dwarnings'],
  syntax: { files: { 'src/lib.rs': 'pub const A: u8 = ;\n' }, expected: ['syntax src/lib.rs:1'] },
  nothing: { files: { 'Cargo.toml': '[workspace]\n' } },
  warnings: {
    files: { 'src/lib.rs': 'fn a() {}\n' },
    call: ['cargo', 'clippy', '--', '--deny=warnings'],
    expected: ['finding src/lib.rs:1 dead_code'],
  },
  fix: {
    files: { 'src/lib.rs': `pub mod b;\n${lints}`, 'src/b.rs': lints },
    // The two fixes overlap, so the second waits for another round.
    fixed: { 'src/lib.rs': 'pub mod b;\npub fn a(v: &[u8]) -> bool {\n    v.len() == 0\n}\n' },
  },
};
