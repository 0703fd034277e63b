/** A terminal's output as it is shown. The few lines in it that are Warren's own, not a tool's, come in English. */
export const withAsides = (output: string): string => output;
