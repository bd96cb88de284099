# yaml-language-server: $schema=../../../../schemas/phase.schema.json
# How to read each language.
# Patterns are regular expressions in which ^ and $ match at each line.
policy:
  # These five are read as syntax trees. `comments`, `strings` and `embedded` read what no grammar does: a language that
  # you add, a file of another kind that you add to `files`, and the expressions in a component's template.
  languages:
    javascript:
      files: ["**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte,snap}"]
      comments: &slashes ['//.*', '/\*[^]*?(?:\*/|(?![^]))']
      strings:
        - &double_quoted '"(?<!\\")[^"\\\n]*(?:\\[^][^"\\\n]*)*"'
        - '''(?<![\w\\]'')[^''\\\n]*(?:\\[^][^''\\\n]*)*''' # Not after a letter, where it is an apostrophe in JSX.
        - '`(?<!\\`)[^`\\]*(?:\\[^][^`\\]*)*`'
        - '/(?<=(?:[(,=:\[!&|?]|=>|\breturn) ?/)(?![>*])(?:\\.|\[(?:\\.|[^\]\\\n]){0,100}\]|[^/\\\[\n]){1,300}/'
      embedded: '\$\{[^{}`]*\}'
      imports: '(?:import\b[^''"(]*|(?:const|let|var)\b[^=]*=\s*require\()[''"]([^''"]+)[''"]\)?;?(?![^])'
      filler: '(?:export\s*\{\s*\}|[''"]use strict[''"]);?(?![^])'
      defines: '(?:export\s+)?(?:const|let|var|class|(?:async\s+)?function)\s+([\w$]+)|exports\[`([^`]*)`\]'
      test_groups: '(?:test\.)?(?:describe|suite|context)(?:\.(?:concurrent|sequential|serial))?\('
      test_hooks: '(?:test\.)?(?:before|after)(?:Each|All)?\(|(?:vi|jest|mock)\.\w+\(|expect\.extend\(|process\.\w+|return\b|[\w$.]+\s*=[^=>]'
    python:
      files: ["**/*.{py,pyi}"]
      comments:
        - '#.*'
        - '(?<docstring>"""|'''''')(?<=(?:^|:)[ \t]*[rRuU]?...)(?<![(,=\[{+%\\]\s*[rRuU]?...)(?:\\[^]|[^\\])*?\k<docstring>'
      strings:
        - '(?<triple>"""|'''''')(?:\\[^]|[^\\])*?\k<triple>'
        - *double_quoted
        - '''(?<!\\'')[^''\\\n]*(?:\\[^][^''\\\n]*)*'''
      imports: '(?:from\s+([\w.]+)\s+)?import\s'
      filler: '(?:pass|\.\.\.)(?![^])'
      defines: '(?:async\s+)?(?:def|class)\s+(\w+)|(\w+)\s*[:=]'
      test_groups: 'class\s+(?:Test|\w+(?:Tests?\b|\([\w.]*TestCase))'
      test_hooks: '@[^]*?\bautouse\b|def\s+(?:set[uU]p|tear[dD]own|pytest_|__init__|__new__)|pytestmark\b|del\s|raise\s|(?:sys\.|os\._)exit\(|\w+(?:\.\w+)+\s*=[^=]'
    go:
      files: ["**/*.go"]
      comments: *slashes
      strings: [*double_quoted, "`[^`]*`", &character '''(?:\\.[^''\n]{0,8}|[^''\\\n])''']
      imports: 'import\b'
      filler: 'package\b'
      test_hooks: 'func (?:TestMain|init)\('
    rust:
      files: ["**/*.rs"]
      comments: *slashes
      strings: ['r#"[^]*?"#', '"(?<!\\")[^"\\]*(?:\\[^][^"\\]*)*"', *character]
      imports: 'use\s+(\w+)'
      test_groups: 'mod\s'
    java:
      files: ["**/*.java"]
      comments: *slashes
      strings: ['"""[^]*?"""', *double_quoted, *character]
      imports: 'import\s'
      filler: 'package\s'
      test_groups: '(?:\w+\s+)*class\s'
      test_hooks: '@(?:Before|After)'
