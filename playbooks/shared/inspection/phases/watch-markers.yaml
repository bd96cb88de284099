# yaml-language-server: $schema=../../../../schemas/phase.schema.json
# What counts as silencing a checker, a cast, a shortcut or a skipped test.
# Patterns are regular expressions in which ^ and $ match at each line.
policy:
  # Comments that silence a checker. A group lists the rules silenced. `until` ends one that covers many lines, and
  # (?!) never matches, so that one covers the rest of the file. One may take the place of those that it `replaces`.
  suppressions:
    ts_ignore: { language: javascript, comment: '(?://|/\*|^)[ \t/*]{0,80}@ts-ignore', replaces: [ts_nocheck] }
    ts_expect_error:
      language: javascript
      comment: '(?://|/\*|^)[ \t/*]{0,80}@ts-expect-error'
      replaces: [ts_ignore, ts_nocheck]
    ts_nocheck: { language: javascript, comment: '(?i)(?://|/\*)[ \t/*]{0,80}@ts-nocheck', until: (?!) }
    eslint_line:
      language: javascript
      comment: '/[/*]\s*(?:es|ox)lint-disable-(?:next-)?line((?:[ \t,]+[\w@][\w@/-]*)*)'
      replaces: [eslint_block]
    eslint_block:
      language: javascript
      comment: '/[/*]\s*(?:es|ox)lint-disable(?!-)((?:[\s,]+[\w@][\w@/-]*)*)'
      until: '/[/*]\s*(?:es|ox)lint-enable'
    eslint_config: { language: javascript, comment: '/\*\s*eslint(?:-env\s|\s(?=[^*:]{1,200}:))([^*]*)', until: (?!) }
    eslint_global:
      language: javascript
      comment: '/\*\s*(?:globals?|exported)\s+([\w$]+(?:\s*[,:]\s*[\w$]+)*)\s*\*/'
      until: (?!)
    biome_line: { language: javascript, comment: '/[/*]\s*biome-ignore[ \t]([^:\n]*)', replaces: [biome_block] }
    biome_block:
      language: javascript
      comment: '/[/*]\s*biome-ignore-(?:all|start)\b([^:\n]*)'
      until: '/[/*]\s*biome-ignore-end'
    other_javascript: { language: javascript, comment: '/[/*]\s*(?:tslint:disable|deno-lint-ignore|(?:istanbul|[cv]8) ignore)' }
    prettier_ignore: { language: javascript, comment: '/[/*]\s*prettier-ignore' }
    template_ignore: { language: javascript, code: '<!--\s*(?:svelte-ignore|@vue-(?:ignore|expect-error|skip)|prettier-ignore)' }
    fmt_off: { language: python, comment: '#[ \t]*fmt:[ \t]*(?:off|skip)' }
    rustfmt_skip: { language: rust, code: '\brustfmt::skip' }
    noqa: { language: python, comment: '(?i)#[ \t]*noqa\b(?::((?:[ \t,]*[a-z]+\d+)+))?', replaces: [file_noqa] }
    file_noqa:
      language: python
      comment: '(?i)#[ \t]*(?:ruff|flake8)[ \t]*:[ \t]*noqa\b(?::((?:[ \t,]*[a-z]+\d+)+))?'
      until: (?!)
    ruff_block:
      language: python
      comment: '#[ \t]*ruff:[ \t]*(?:disable|file-ignore)\[([^\]\n]*)'
      until: '#[ \t]*ruff:[ \t]*enable'
    type_ignore: { language: python, comment: '#[ \t]*type:[ \t]*ignore\b(?:\[([^\]\n]*))?' }
    ty_ignore: { language: python, comment: '#[ \t]*ty:[ \t]*ignore\b(?:\[([^\]\n]*))?' }
    pyright_ignore: { language: python, comment: '#[ \t]*pyright:[ \t]*ignore\b(?:\[([^\]\n]*))?', replaces: [type_ignore] }
    file_type_config:
      language: python
      comment: '#[ \t]*(?:pyright|mypy):(?![ \t]*(?:ignore(?!-)|strict[ \t]*$))(.*)'
      until: (?!)
    no_type_check: { language: python, code: '@(?:\w+\.)?no_type_check\b' }
    other_python:
      language: python
      comment: '#[ \t]*(?:pylint:[ \t]*(?:disable|skip-file)|(?:ruff|pyrefly):[ \t]*ignore|isort:[ \t]*(?:skip|off)|pragma:[ \t]*no cover|nosec\b)([^#\n]*)'
    nolint:
      language: go
      comment: '//[ \t]*(?:nolint\b(?::([\w,-]+))?|lint:(?:file-)?ignore[ \t]+(\S+)|#nosec|go:build ignore(?!\s*// \+build ignore)|\+build ignore)'
    allow:
      language: rust
      code: '#\[(?:cfg_attr\([^\]]{0,200}?)?(?:allow|expect)\(([^)]{0,1000})\)+\]'
      replaces: [crate_allow]
    crate_allow: { language: rust, code: '#!\[(?:cfg_attr\([^\]]{0,200}?)?(?:allow|expect)\(([^)]{0,1000})\)+\]', until: (?!) }
    suppress_warnings: { language: java, code: '@Suppress(?:FB)?Warnings\s*\(([^)]{0,1000})\)' }
    other_java: { language: java, comment: '/[/*][ \t]*(?:NOSONAR|NOPMD|CHECKSTYLE:[ \t]*OFF|noinspection)' }

  # Code that gets around a type. In place of a pattern, a marker can have a tree-sitter `query`. A mark that ends in a
  # node which a query in `except` captures does not count. A capture whose name starts with _ only serves a predicate.
  casts:
    any:
      language: javascript
      code: '(?:\b(?:as|satisfies|extends|is)\s|=>|\.\.\.|[:<|&=,(\[?])\s*(?:readonly\s+)?any(?![\w$.(]|[ \t]+(?!(?:as|satisfies|extends|in|instanceof)\b)\w|(?<=[,(\[]\s*any)\s*\??:)'
      except:
        - '([(identifier) (property_identifier) (shorthand_property_identifier) (shorthand_property_identifier_pattern)] @name (#eq? @name "any"))'
        # These only say which types fit, and give no value a type.
        - '(conditional_type right: (_) @pattern)'
        - '(constraint (function_type parameters: (_) @parameters))'
        - &asset_module >-
          ((module name: (string) @_name) @asset (#match? @_name
          "[.](css|s[ac]ss|less|styl|svg|png|jpe?g|gif|webp|avif|ico|woff2?|[ot]tf|mp[34]|webm|wav|txt|mdx?|html|json|ya?ml|graphql|wasm|vue|svelte)([?].*)?.$"))
    untyped_module: # All that is imported from it is `any`. One for assets is an ambient declaration.
      language: javascript
      query: |
        (module name: (string) @name !body)
        (module name: (string) @_name body: (_ (_ (variable_declarator !type !value) @export)) (#match? @_name "[*]"))
      except: [*asset_module]
    angle_brackets: # <never>x and <T><unknown>x
      language: javascript
      query: |
        (type_assertion (type_arguments (predefined_type) @type) (#eq? @type "never"))
        (type_assertion (type_assertion (type_arguments (predefined_type) @type)) (#eq? @type "unknown"))
    through_unknown: { language: javascript, code: '\bas\s+(?:unknown[\s)]+as|never(?![ \t]+(?!as\b)\w))\b', replaces: [any] }
    jsdoc_any: { language: javascript, comment: '@(?:type|param|returns?)[ \t]*\{(?:any|\*|\?)\}' }
    python_any:
      language: python
      code: '(?:\bcast\(|:(?<!\*\w+[ \t]*:)|->)[ \t\n]*(?:\w+\.)?Any\b'
      except: ['(pair value: [(identifier) (attribute)] @value)', '(lambda body: [(identifier) (attribute)] @value)']
    python_quoted_any: # cast("Any", x), whose string is blanked here
      language: python
      code: '\bcast\(\s{5,},'
      except: ['(argument_list . (string) @_type . "," @other (#not-match? @_type "^.(\\w+[.])?Any.$"))']

  # Code outside the tests that may only look like a fix. Ambient declarations, stubs, empty catches and exits are
  # found by comparing the trees from before and after the edit.
  shortcuts:
    non_null:
      language: javascript
      query: '[(non_null_expression "!" @mark) (variable_declarator "!" @mark) (public_field_definition "!" @mark)]'

  # A new branch that answers with a constant is suspect if it singles out a distinctive value that a test has, or if
  # one test has all of its values and they are not merely plain. Strings are matched without their quotes.
  test_literals:
    plain: '^(?:[01]|(?:\\\w|\W){0,3}|true|false|null|undefined|string|number|boolean|bigint|symbol|object|function|__main__)$(?![^])'
    distinctive: '\S[^]*\S'

  # Code that keeps tests from running, or from failing.
  skips:
    skip_or_only:
      language: javascript
      code: '\b(?:describe|suite|context|it|test|specify)(?:\s*\.\s*\w+){0,2}\s*\.\s*(?:skip|only|todo|fails|failing|fixme|skipIf|runIf)\b'
    prefixed: { language: javascript, code: '^[ \t]*(?:x(?:it|test|describe|context)|fdescribe|fit(?=\(\s*,))[ \t]*[(.]' }
    skip_option: { language: javascript, code: '\b(?:describe|suite|it|test)\(\s*,\s*\{[^{}]{0,200}\b(?:skip|only|todo|fails)\b' }
    skip_call:
      language: javascript
      code: '^[ \t]*(?:if ?\(.{0,200}\) )?(?:return )?(?:t|ctx|context|this)\.(?:skip|todo)\(\s*\);?[ \t]*$'
      except: ['(method_definition) @method'] # There it is the object's own, as in a visitor.
    pytest_mark: { language: python, code: '(?:\bpytest\.)?\bmark\.(?:skip|skipif|xfail)\b.*' }
    pytest_call: { language: python, code: '\bpytest\.(?:skip|xfail|importorskip|exit)\(|\b__test__[ \t]*=[ \t]*False' }
    unittest:
      language: python
      code: '@(?:unittest\.)?(?:skip|skipIf|skipUnless|expectedFailure)\b.*|\.skipTest\(|\braise (?:\w+\.)?SkipTest\b'
    go_skip: { language: go, code: '\b[tbf]\.Skip(?:f|Now)?\(' }
    rust_ignore: { language: rust, code: '#\[(?:ignore|should_panic)\b.*' }
    java_disabled: { language: java, code: '@(?:Disabled\w*|Ignore)\b.*|\bassume(?:True|False)\(' }
