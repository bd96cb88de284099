export default {
  programs: ['cargo'],
  files: { 'Cargo.toml': '[package]\nname = "a"\nversion = "0.1.0"\nedition = "2021"\n' },
  clean: { 'src/lib.rs': '#[test]\nfn a() {}\n' },
  findings: {
    files: {
      'src/lib.rs': '/// ```\n/// let a: u8 = "";\n/// ```\npub fn a() {}\n#[test]\nfn bad() { assert_eq!(1, 2) }\n',
      'tests/more.rs': '#[test]\nfn good() {}\n#[test]\n#[ignore = "slow"]\nfn later() {}\n',
    },
    expected: ['test src/lib.rs:1', 'test src/lib.rs:6'],
    tests: ['failed bad', 'failed src/lib.rs - a', 'passed good', 'skipped later'],
  },
  calls: [['cargo', 'test', '-q', '--', '--nocapture', '--format', 'terse', '--test-threads=1']],
  log: ['cargo', 'test', '--no-fail-fast'],
  syntax: { files: { 'src/lib.rs': 'pub const A: u8 = ;\n' }, expected: ['syntax src/lib.rs:1'] },
  nothing: { files: { 'src/lib.rs': '#[test]\n#[ignore]\nfn a() {}\n' } },
};
