const needlessMut = 'pub fn f() -> u8 {\r\n    /* é */ let mut x = 1;\r\n    x\r\n}\r\n';

export default {
  programs: ['cargo'],
  files: { 'Cargo.toml': '[package]\nname = "a"\nversion = "0.1.0"\nedition = "2021"\n' },
  clean: { 'src/lib.rs': 'pub fn a() {}\n' },
  findings: {
    files: { 'src/lib.rs': 'pub const A: u8 = "";\npub fn b() { c() }\n' },
    expected: ['finding src/lib.rs:1 E0308', 'finding src/lib.rs:2 E0425'],
  },
  calls: [['cargo', '--color', 'always', '--offline', 'b', '-q', '--message-format', 'short', '--keep-going']],
  log: ['cargo', 'check', '--all-targets'],
  syntax: { files: { 'src/lib.rs': 'pub const A: u8 = ;\n' }, expected: ['syntax src/lib.rs:1'] },
  nothing: { files: { 'Cargo.toml': '[workspace]\n' } },
  fix: {
    files: { 'src/lib.rs': `\ufeffpub mod b;\r\n${needlessMut}`, 'src/b.rs': needlessMut },
    fixed: { 'src/lib.rs': `\ufeffpub mod b;\r\n${needlessMut.replace('mut ', '')}` },
  },
};
