# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: locate-named-file
scenarios:
  a relative path is taken from where the tool ran:
    inputs: { path: a.py, folder: /project/src }
    given:
      look: { kind: file }
    expect: { outputs: { path: /project/src/a.py } }

  and else from the root:
    inputs: { path: a.py, folder: /project/src }
    given:
      look: [{ kind: null }, { kind: file }]
    expect: { outputs: { path: a.py } }

  a file outside the project is absent:
    inputs: { path: /usr/lib/python3/os.py }
    given:
      look: { error: { code: outside-project, message: It leads outside the project. } }
    expect: { outcome: absent, calls: { file.exists: 1 } }
