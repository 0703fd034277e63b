// What Starlight and its search box say in English, and have no Chinese of their own for.
export default {
  'heading.anchorLabel': '“{{title}}”一节的链接',
  'pagefind.clear_search': '清除',
  'pagefind.load_more': '显示更多结果',
  'pagefind.search_label': '站内搜索',
  'pagefind.zero_results': '没有找到“[SEARCH_TERM]”',
  'pagefind.one_result': '“[SEARCH_TERM]”有 [COUNT] 个结果',
  'pagefind.many_results': '“[SEARCH_TERM]”有 [COUNT] 个结果',
  'pagefind.searching': '正在搜索“[SEARCH_TERM]”……',
};
