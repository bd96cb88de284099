import { channel } from 'node:diagnostics_channel';

/** What one item of a batch is doing. It is shown live, and is not worth journalling. */
export interface Activity {
  readonly number: number;
  readonly label: string;
  /** Null when it is no longer at work. */
  readonly doing: string | null;
  readonly worker?: string;
  readonly landed: number;
  readonly total: number;
}

const activities = channel('fixbook:batch');

export function announce(activity: Activity): void {
  activities.publish(activity);
}

/** Returns the function that stops listening. */
export function followActivity(listener: (activity: Activity) => void): () => void {
  const relay = (message: unknown): void => listener(message as Activity);
  activities.subscribe(relay);
  return () => void activities.unsubscribe(relay);
}
