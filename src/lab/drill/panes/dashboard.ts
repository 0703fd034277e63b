import type { View } from '../../../drills/evidence.ts';
import { element } from '../../dom.ts';
import { Dashboard } from '../../management/dashboard.ts';
import { PANES } from '../../words/drill.ts';
import { type OpenPane, scroller } from './pane.ts';

export const dashboardPane: OpenPane = (box, { incident, attempt }) => {
  const [frame, root] = [scroller('', PANES.dashboard), element('div', { className: 'dashboard' })];
  frame.append(root);
  box.replaceChildren(frame);
  let view: View = { at: 'dashboard', page: 'overview' };
  const look = async (): Promise<void> => void (await incident.look(view));
  const dashboard = new Dashboard(root, incident.status.now, (address) => {
    view = { at: 'dashboard', page: address.page, ...('key' in address && { detail: true }) };
    void attempt(look);
  });
  return {
    show: (sight) => (sight?.at === 'dashboard' ? dashboard.go({ page: sight.page }) : look()),
    refresh() {
      dashboard.update(incident.snapshots, incident.status.now);
      // A clue can come back while its page is open.
      return look();
    },
  };
};
