import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { packagePath } from '../../../../engine/package-path.ts';
import type { Rules } from '../../../../plugins/check/plan/discover/index.ts';

const { policy } = parse(readFileSync(packagePath('playbooks/shared/measuring/choose-checks.yaml'), 'utf8'));

/** The input that the playbook gives to `check.plan`. */
export const RULES: Rules = {
  vocabulary: {
    check: policy.check_words,
    test: policy.test_words,
    build: policy.build_words,
    chore: policy.chore_words,
    rewrite: policy.rewrite_words,
    never: policy.never_words,
  },
  hooks: policy.hooks,
  skip: policy.skip,
  skip_folders: policy.skip_folders,
  naming_scripts: policy.fallback_scripts,
};
