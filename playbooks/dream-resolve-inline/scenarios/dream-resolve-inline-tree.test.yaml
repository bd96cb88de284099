# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: dream-resolve-inline-tree
scenarios:
  a snapshot gives its id:
    inputs: { operation: snapshot }
    given: { snapshot: [{ id: s1 }] }
    expect: { outputs: { snapshot: s1 } }
  a comparison gives what changed:
    inputs: { operation: compare, snapshot: s1 }
    given: { compare: [{ paths: [a.js], branch_moved: true }] }
    expect: { outputs: { paths: [a.js], moved_head: true } }
  a restore goes back:
    inputs: { operation: restore, snapshot: s1 }
    expect: { with: { git.restore: { snapshot: s1 } } }
