/** The inputs that say which changes an action is about. */
export const spanFields = {
  since: { type: 'string', description: 'The id of a snapshot.' },
  until: { type: 'string', description: 'The id of a later snapshot. By default, the files as they are now.' },
  whose: {
    type: 'string',
    enum: ['all', 'own'],
    description: "`own` leaves out what the run's steps did not change themselves. By default, `all`.",
  },
} as const;
