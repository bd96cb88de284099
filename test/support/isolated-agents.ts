// What points each agent CLI at a scripted model, with a dummy key and with telemetry and update checks off.
// Each gets only its own variables: given another's key, Pi would choose that provider.
const KEY = 'dummy-key';

/** Dollars for a million tokens. Pi works out its cost from these. */
const PI_PRICES = { input: 3, output: 15, cacheRead: 0, cacheWrite: 0 };

const claude = (url) => ({
  env: {
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
    DISABLE_TELEMETRY: '1',
  },
});

const codex = (url) => ({
  env: { SCRIPTED_API_KEY: KEY },
  home: {
    '.codex/config.toml': `model_provider = "scripted"
check_for_update_on_startup = false
[analytics]
enabled = false
[model_providers.scripted]
name = "Scripted"
base_url = "${url}/v1"
env_key = "SCRIPTED_API_KEY"
wire_api = "responses"
`,
  },
});

const pi = (baseUrl) => {
  const models = [{ id: 'small', cost: PI_PRICES }, { id: 'unpriced' }];
  const scripted = { baseUrl, api: 'anthropic-messages', apiKey: KEY, models };
  return {
    env: { PI_OFFLINE: '1', PI_TELEMETRY: '0' },
    home: {
      '.pi/agent/models.json': JSON.stringify({ providers: { scripted } }),
      '.pi/agent/settings.json': JSON.stringify({ defaultProvider: 'scripted', defaultModel: 'small' }),
    },
  };
};

const gemini = (url) => ({
  // Without the last, it starts itself a second time for a larger heap.
  env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY, GEMINI_CLI_NO_RELAUNCH: 'true' },
  home: {
    '.gemini/settings.json': JSON.stringify({
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      security: { auth: { selectedType: 'gemini-api-key' } },
      // A named model spares the request that would choose one.
      model: { name: 'gemini-2.5-flash' },
    }),
  },
});

export const AGENT_SETUPS = { claude, codex, pi, gemini };
