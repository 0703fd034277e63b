import { LINK_LIMITS } from '../../../playground/link.ts';
import { number } from '../numbers.ts';
import type * as en from '../sketches.ts';

export const sketches: typeof en.sketches = {
  blank: '新建草图',
  duplicate: '复制这一份',
  example: '示例',
  untitled: '未命名',
  none: '还没有保存任何草图。草图一经改动，就会保存在这个浏览器里。',
  notSaved: '未保存',
  discard: '删除',
  discardNamed: (name) => `删除 ${name}`,
  reallyDiscard: '永久删除',
  link: '这次运行的链接',
  aboutLink: '链接包含整次运行：拓扑、代码、种子、故障和命令。它不会发送到任何服务器。',
  copy: '复制链接',
  copied: '已复制。',
  copyByHand: '浏览器不允许复制。链接已选中，请自行复制。',
  tooLargeToShare: `这份草图太大，放不进链接：链接最多 ${number(LINK_LIMITS.characters)} 个字符，解压后最多 ${LINK_LIMITS.bytes / 1e6} MB。请改为导出它的定义。`,
};

export const badLinks: typeof en.badLinks = {
  cutOff: (has, needs) =>
    `这个链接被截断了：应有 ${number(needs)} 个字符，只剩 ${number(has)} 个。请对方再发一次。你自己的内容都还在。`,
  empty: '这个链接刚开头就被截断了。请对方再发一次。你自己的内容都还在。',
  'too-long': `这个链接太大：链接最多 ${number(LINK_LIMITS.characters)} 个字符，解压后最多 ${LINK_LIMITS.bytes / 1e6} MB。你自己的内容都还在。`,
  damaged: '这个链接已损坏：有一部分在途中被改动了。你自己的内容都还在。',
  newer: '这个链接来自更新版本的 Warren。你自己的内容都还在。',
  malformed: (field) => `这个链接里不是一份草图：“${field}”缺失或有误。你自己的内容都还在。`,
};
