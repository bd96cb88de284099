import { definePlugin } from '../../sdk/index.js';
import { readBaseline, writeBaseline } from './baseline.js';
import { cacheStatus } from './cache-status.js';
import { explain } from './explain.js';
import { plan } from './packages/plan-action.js';
import { editSettingsFile, previewSettings, settings } from './settings/actions.js';
import { survey } from './survey.js';

export const toolkitPlugin = definePlugin({
  name: 'toolkit',
  description:
    "What a review of Python diagnostics keeps and asks: its settings, baseline, status and the rules' pages.",
  actions: {
    survey,
    plan,
    settings,
    preview_settings: previewSettings,
    edit_settings: editSettingsFile,
    read_baseline: readBaseline,
    write_baseline: writeBaseline,
    cache_status: cacheStatus,
    explain,
  },
});
