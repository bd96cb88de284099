# yaml-language-server: $schema=../../../schemas/phase.schema.json
policy:
  # From so many errors of one kind, the agent gets only a sample of them, and its fix is made into a recipe.
  large_group: 8
  # How many errors a sample has.
  sample_size: 3
  # Which large group comes first: largest, smallest, or the first that is reported.
  group_order: largest
  # The most samples of one group. After them, or one that led to no recipe, the agent gets the rest like any errors.
  samples_per_group: 3
  # How often the agent may try to write a recipe, when none follows from its edit alone. With 0 it is not asked.
  recipe_tries: 3

states:
  # The recipes that the last edit gave have been tried.
  close_lesson:
    next:
      served: { when: vars.lesson.served || size(templates.still_in_group) < policy.large_group, set: { lesson: null }, to: consult_memory }
      worth_asking: { when: policy.recipe_tries > 0 && !vars.lesson.asked, to: ask_for_recipe }
      barren:
        append: { barren: "${{ vars.lesson.group.key }}" }
        set: { lesson: null }
        to: consult_memory

  ask_for_recipe:
    call: ask-for-recipe
    with:
      since: ${{ vars.lesson.since }}
      until: ${{ vars.lesson.until }}
      fixed: ${{ vars.lesson.fixed }}
      others: ${{ templates.still_in_group }}
      outline: ${{ vars.lesson.outline }}
      tier: ${{ vars.tier }}
      tries: ${{ policy.recipe_tries }}
    set:
      lesson: "${{ merge(vars.lesson, {'asked': true}) }}"
      questions: ${{ vars.questions + result.outputs.calls }}
    append:
      recipes: ${{ result.outputs.recipes.map(one, templates.as_new(one)) }}
    say: ${{ result.message }}
    next: consult_memory

before:
  start_round:
    - set: { groups: [], group: null }
    - name: group_errors
      if: conditions.learns_recipes && size(vars.now.errors) >= templates.least_to_learn
      do: recipe.group
      with: { diagnostics: "${{ templates.open }}", least: "${{ templates.least_to_learn }}" }
      set:
        groups: ${{ result.groups.filter(group, !(group.key in vars.one_offs)) }}
        group: ${{ templates.in_order(result.groups).filter(group, conditions.may_sample && templates.is_teachable(group))[?0] }}
      on_error: { say: "The errors could not be grouped. ${{ error.message }}" }
    - if: vars.group != null
      append: { sampled: "${{ vars.group.key }}" }

  # What the formatter does to the rest of a file is no part of the lesson.
  before_judging:
    - name: note_unformatted
      if: vars.editor == 'agent' && size(vars.groups) > 0
      do: git.snapshot
      set: { unformatted: "${{ result.id }}" }

after:
  keep:
    - set: { recipes_due: true }
    - if: conditions.agent_made_progress && conditions.is_one_off && vars.group != null
      append: { barren: "${{ vars.group.key }}", one_offs: "${{ vars.group.key }}" }
    - name: derive_recipes
      if: conditions.agent_made_progress && !conditions.is_one_off && size(templates.fixed_among(vars.groups)) > 0
      do: recipe.derive
      with: { since: "${{ vars.change.snapshot }}", until: "${{ vars.unformatted }}", fixed: "${{ templates.judged.gone }}" }
      set:
        lesson: ${{ [vars.group].map(group, group != null && size(templates.fixed_among([group])) > 0, templates.lesson(group, result))[?0] }}
        proven: ${{ templates.usable(result).map(one, one.explains >= policy.large_group, one.text) }}
      append:
        derived: "${{ templates.usable(result).map(one, {'id': one.id, 'broad': one.broad.id}) }}"
        recipes: ${{ templates.usable(result).map(one, templates.as_new(templates.as_broad_as_shown(one, result))) }}
      on_error:
        set: { has_ast_grep: "${{ error.code != 'no-ast-grep' }}" }
        append:
          notes: No recipe was learned. ${{ error.message }} ${{ error.hint }}
          barren: ${{ [vars.group].map(group, group != null, group.key) }}
    # The agent has shown by hand that these hold, and may have left no error to try them on.
    - name: keep_proven
      if: size(vars.proven) > 0
      each: ${{ vars.proven }}
      do: recipe.record
      with: { text: "${{ item }}", result: helped }
      on_error: { say: "A recipe could not be kept. ${{ error.message }}" }
    - set: { proven: [] }

vars:
  groups: [] # Those that a fix may teach something of, as the round began.
  group: null # The one of which the round has a sample.
  sampled: [] # The keys of groups, once for each sample,
  barren: [] # and those whose sample led to no recipe.
  one_offs: [] # Those whose fix, by the agent's word, is not to be repeated.
  unformatted: "" # A snapshot with the agent's edit as it made it.
  lesson: null
  questions: 0 # How often the agent has been asked for a recipe.
  proven: [] # The texts of recipes to keep untried.
  derived: [] # The ids of the recipes that edits have given, and of their forms for any function.

schema:
  policy:
    large_group: { type: integer, minimum: 2 }
    sample_size: { type: integer, minimum: 1 }
    group_order: largest | smallest | first
    samples_per_group: { type: integer, minimum: 0 }
    recipe_tries: { type: integer, minimum: 0 }
  vars:
    groups: list<ErrorGroup>
    group: ErrorGroup
    sampled: list<string>
    barren: list<string>
    one_offs: list<string>
    lesson: Lesson
    proven: list<string>
    derived: list<map<string>>

conditions:
  learns_recipes: conditions.uses_recipes && 'learned' in policy.recipes
  agent_made_progress: vars.editor == 'agent' && conditions.learns_recipes
  # An error that hides others comes first. After the last round, nobody would get what a sample leaves out.
  may_sample: >-
    vars.level == 'direct' && templates.open.all(d, d.kind in ['finding', 'test'])
    && (policy.max_rounds == 0 || vars.round + 1 < policy.max_rounds)
  sample_is_out_of_reach: >-
    vars.editor == 'agent' && vars.group != null && conditions.had_setback
    && (size(vars.findings.needs) > 0 || conditions.refused_for_good)
  is_one_off: vars.change.summary.contains('ONE-OFF')

templates:
  # ── The sample ──
  in_order:
    params: [groups]
    text: "${{ groups.sortBy(group, size(group.fingerprints) * {'largest': -1, 'smallest': 1, 'first': 0}[policy.group_order]) }}"
  is_teachable:
    params: [group]
    text: >-
      ${{ size(group.fingerprints) >= policy.large_group && !(group.key in vars.barren)
          && size(vars.sampled.filter(key, key == group.key)) < policy.samples_per_group }}
  sample: ${{ vars.?group.fingerprints.orValue([]).slice(0, policy.sample_size) }}
  sample_signal: "${{ [vars.group].map(group, group != null, {'name': 'MANY ALIKE', 'advice': templates.sample_advice(group)}) }}"
  sample_advice:
    params: [group]
    text: >-
      These are ${{ size(templates.sample) }} of ${{ size(group.fingerprints) }} errors of one kind. Fix only these, in a
      way that suits the others too: the same edit will be made at each, and checked. If they have one cause, fix that.
      If the same edit would be wrong elsewhere in a way that no check can see, begin your summary with ONE-OFF.

  # ── What its fix teaches ──
  # In a migration, the few errors that a recipe leaves may need a recipe of their own.
  least_to_learn: ${{ [2].filter(least, size(vars.derived) > 0)[?0].orValue(policy.large_group) }}
  fixed_among:
    params: [groups]
    text: >-
      ${{ cel.bind(prints, groups.map(group, group.fingerprints).flatten().countBy(print, print),
          templates.judged.gone.filter(d, d.fingerprint in prints)) }}
  # An edit that fixed no error by itself may be the other half of one that did, and no recipe would repeat it.
  usable:
    params: [derivation]
    text: >-
      ${{ cel.bind(prints, templates.fixed_among(vars.groups).map(d, d.fingerprint), derivation.recipes.filter(one,
          one.fingerprint in prints && !one.is_contradicted && (derivation.edits_elsewhere == 0 || derivation.fixed_from_elsewhere > 0))) }}
  # Once the calls of two functions have had the same edit, it is not about the function.
  as_broad_as_shown:
    params: [recipe, derivation]
    text: >-
      ${{ (vars.derived + derivation.recipes.map(one, {'id': one.id, 'broad': one.broad.id}))
          .map(other, other.broad == recipe.broad.id && other.id != recipe.id, recipe.broad)[?0].orValue(recipe) }}
  as_new:
    params: [recipe]
    value: { id: "${{ recipe.id }}", name: "${{ recipe.name }}", text: "${{ recipe.text }}", origin: new, failures_in_a_row: 0, helped_here: false }
  lesson:
    params: [group, derivation]
    value:
      group: ${{ group }}
      since: ${{ vars.change.snapshot }}
      until: ${{ vars.unformatted }}
      fixed: ${{ templates.fixed_among([group]) }}
      outline: ${{ derivation.outline }}
      served: false
      asked: false
  still_in_group: >-
    ${{ cel.bind(prints, vars.lesson.group.fingerprints.countBy(print, print), templates.open.filter(d, d.fingerprint in prints)) }}
