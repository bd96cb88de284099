/** Why an agent cannot reach its model. None of these is the agent's failure, so each pauses the run. */
export type OutageKind = 'logged out' | 'rate-limited' | 'cut off from its model';

const STATUS = /(?:^|\b(?:status|error):? |"code": ?)([45]\d\d)\b/i;
const LOGGED_OUT =
  /authentication[_ ](?:error|failed|required)|not logged in|(?:log|sign) ?in again|(?:no|invalid|incorrect) api key|api key (?:is )?(?:missing|not valid|expired)|missing environment variable/i;
const RATE_LIMITED = /rate[_ -]?limit|usage limit|quota|billing|credit balance|out of credits/i;
const CUT_OFF =
  /overloaded|server_error|high demand|connection (?:error|failed)|unable to connect|fetch failed|stream disconnected|waiting for network/i;

/** Reads an error that the agent's program reported. Never give it a model's words, which may be about anything. */
export function outageIn(error: string): OutageKind | null {
  const status = Number(STATUS.exec(error)?.[1]);
  if (status === 401 || status === 403 || LOGGED_OUT.test(error)) return 'logged out';
  if (status === 402 || status === 429 || RATE_LIMITED.test(error)) return 'rate-limited';
  return status >= 500 || CUT_OFF.test(error) ? 'cut off from its model' : null;
}
