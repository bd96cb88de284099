recipe: strict-zip
language: python
for: { tool: ruff, code: B905 }
rules:
  - rule: { pattern: "zip($A, $B)" }
    fix: zip($A, $B, strict=False)
examples:
  - message: "`zip()` without an explicit `strict=` parameter"
    at: zip
    before: pairs = zip(names, values)
    after: pairs = zip(names, values, strict=False)
