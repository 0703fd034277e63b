import type { Language } from '../languages.ts';
import type * as en from '../site.ts';

export const language: Language = 'zh-cn';

export const PARTS: typeof en.PARTS = {
  choosing: '选型',
  installing: '安装',
  routing: '路由',
  consuming: '消费',
  reliability: '可靠性',
  operating: '运维',
  drills: '故障演练',
  reference: '速查',
};

export const site: typeof en.site = {
  course: '课程',
  onCall: '值班',
  yourWork: '我的进度与离线使用',
  playground: '沙盘',
  predict: '先猜一猜：',
  right: '答对了。',
  wrong: '不太对。',
  otherClients: 'Python、Java、Spring 和 .NET 中的写法',
};
