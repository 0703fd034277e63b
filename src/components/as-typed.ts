/** The attributes of a field for a name, a key or code, which no browser or phone may improve. */
export const AS_TYPED = {
  spellcheck: 'false',
  autocomplete: 'off',
  autocapitalize: 'off',
  autocorrect: 'off',
} as const;
