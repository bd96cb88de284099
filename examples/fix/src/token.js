/** `now` is in milliseconds, as from Date.now(). A token's `exp` is in seconds, as in a JWT. */
export function issueToken(user, now, lifetimeSeconds = 3600) {
  return { sub: user, exp: Math.floor(now / 1000) + lifetimeSeconds };
}

export function isExpired(token, now) {
  return token.exp <= now;
}
