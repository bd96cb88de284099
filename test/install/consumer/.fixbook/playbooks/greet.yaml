inputs:
  name: { type: string, default: world }
start: greet
states:
  greet: { do: polite.greet, with: { name: "${{ inputs.name }}" }, next: done }
  done: { outcome: pass, say: "${{ steps.greet.text }}" }
