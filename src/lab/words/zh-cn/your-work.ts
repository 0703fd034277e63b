import { number } from '../numbers.ts';
import { code, say, strong } from '../sentence.ts';
import type * as en from '../your-work.ts';

export const work: typeof en.work = {
  title: '我的进度',
  about:
    '你的进度、代码、演练和沙盘草图只保存在这个浏览器里。导出后可以留作备份，也可以换个浏览器接着学。导入只会补充，不会覆盖现有内容。',
  export: '导出到文件',
  import: '从文件导入',
  exported: (file, records, sketches) =>
    say`已保存 ${strong(file)}，包含 ${number(records)} 条记录和 ${number(sketches)} 份草图。`,
  imported: (added, setAside, noRoom) =>
    added + setAside + noRoom === 0
      ? '文件里的内容这里都已经有了。'
      : `已添加 ${number(added)} 项。` +
        (setAside > 0 ? `另有 ${number(setAside)} 个不同的版本，保留在下面。` : '') +
        (noRoom > 0 ? `浏览器空间不足，还有 ${number(noRoom)} 项没有保存，请留好这个文件。` : ''),
  notImported: (file, cause) => say`${strong(file)} 没有导入，现有内容没有变化。${cause}`,
  badFile: (kind, field) =>
    ({
      'not-work': say`这不是进度文件。RabbitMQ 的定义文件请到沙盘导入。`,
      newer: say`它来自更新版本的 Warren。`,
      damaged: say`它的 ${code(field)} 已损坏。`,
    })[kind],
  unavailable: '浏览器的存储已满或已禁用，无法保存或读取进度。',
  spares: '其他版本',
  aboutSpares: '这些版本和正在使用的不同，来自导入的文件或另一个标签页。',
  incident: (name) => `事故 ${name}`,
  use: '使用这个版本',
  remove: '永久删除',
  swapped: (name) => `${name} 已换成这个版本，原来的保留在下面。`,
  removed: (name) => `已删除 ${name} 的这个版本。`,
};

export const offline: typeof en.offline = {
  title: '离线使用',
  about:
    '你访问过的页面会连同实验一起保存，之后没有网络也能用。保存整门课程，还会加上其余页面、沙盘、搜索和完整的代码编辑器。',
  notStored: '现在没有网络，而那个页面没有保存在这个浏览器里。',
  store: '保存整门课程',
  forget: '删除已保存的页面',
  progress: '保存进度',
  none: '还没有保存任何页面。',
  some: (stored, pages) => `共 ${number(pages)} 个页面，已保存 ${number(stored)} 个。`,
  storing: (megabytes) => `正在保存，共 ${Math.ceil(megabytes)} MB……`,
  whole: (megabytes) => `整门课程已保存（${Math.ceil(megabytes)} MB），可以离线使用。`,
  interrupted: '没能全部下载。已下载的部分会保留，请检查网络后再点一次。',
  noRoom: '浏览器空间不足，放不下整门课程。你的进度不受影响。',
  unsupported: '这里无法保存页面。需要 HTTPS，并且浏览器允许本站保存数据。',
};
