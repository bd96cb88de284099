const files = { 'src/lib.rs': 'mod b;\nasync  fn a() {}\n', 'src/b.rs': 'fn  b() {}\n' };
const formatted = { 'src/lib.rs': 'mod b;\nasync fn a() {}\n' };

export default {
  programs: ['cargo', 'rustfmt'],
  files: { 'Cargo.toml': '[package]\nname = "a"\nversion = "0.1.0"\nedition = "2021"\n' },
  clean: { 'src/lib.rs': 'pub fn a() {}\n' },
  findings: { files, expected: ['finding src/b.rs:0 format', 'finding src/lib.rs:0 format'] },
  calls: [
    ['cargo', 'fmt'],
    ['cargo', 'fmt', '-q', '--all', '--', '--check', '--color', 'always'],
  ],
  log: ['cargo', 'fmt', '--check'],
  syntax: { files: { 'src/lib.rs': 'pub const A: u8 = ;\n' }, expected: ['syntax src/lib.rs:1'] },
  nothing: { files: { 'Cargo.toml': '[workspace]\n' } },
  fix: { files, fixed: formatted },
  format: { files, formatted },
};
