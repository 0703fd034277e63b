/** `folder` is where a language's site lies within the whole, and `name` is what it calls itself. */
export const LANGUAGES = {
  en: { tag: 'en', name: 'English', folder: '' },
  'zh-cn': { tag: 'zh-CN', name: '中文', folder: 'zh-cn/' },
};

export type Language = keyof typeof LANGUAGES;
