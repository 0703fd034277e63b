// Which events of nodes, links, alarms and replication are told, in which sentence and in what tone.
import { hostOf } from '../../sim/scenario.ts';
import { messagesOf, type TraceEvent } from '../../sim/trace.ts';
import { clusterPhrases as words } from '../words/cluster-phrases.ts';
import { type Piece, strong } from '../words/sentence.ts';
import { bad, good, neutral, type Told } from './told.ts';

const host = (node: string): Piece => strong(hostOf(node));

const UNITS = ['B', 'kB', 'MB', 'GB', 'TB'];

function bytes(count: number): string {
  const power = Math.min(UNITS.length - 1, Math.floor(Math.log10(Math.max(1, count)) / 3));
  return `${Number((count / 1000 ** power).toPrecision(4))} ${UNITS[power]}`;
}

/** A broker of one node is just "the broker". */
export function aboutNodes(event: TraceEvent, actor: Piece, clustered: boolean): Told | undefined {
  const subject = (node: string): Piece => (clustered ? host(node) : words.broker);
  switch (event.type) {
    case 'node-stopped':
      return bad(words.stopped(subject(event.node), event.how === 'crash'));
    case 'node-started':
      return neutral(words.started(subject(event.node)));
    case 'node-waiting':
      return neutral(words.waiting(host(event.node)));
    case 'node-joined':
      return neutral(words.joined(host(event.node)));
    case 'node-forgotten':
      return neutral(words.forgotten(host(event.node)));
    case 'connection-opened':
      return clustered ? neutral(words.connected(actor, host(event.node))) : undefined;
    case 'connection-closed':
      return clustered && event.cause.kind === 'node-stopped' ? bad(words.wentWithNode(actor)) : undefined;
    case 'link-cut':
      return bad(words.linkCut(host(event.between[0]), host(event.between[1])));
    case 'link-healed':
      return good(words.linkHealed(host(event.between[0]), host(event.between[1])));
    case 'peer-suspected':
      return neutral(words.suspected(host(event.node), host(event.peer)));
    case 'peer-down':
      return event.why === 'connection_closed' ? undefined : bad(words.down(host(event.node), host(event.peer)));
    case 'alarm':
      return event.raised
        ? bad(words.alarmRaised(subject(event.node), event.resource, bytes(event.used), bytes(event.limit)))
        : good(words.alarmCleared(subject(event.node), event.resource));
    case 'limit-set':
      return neutral(words.limitSet(subject(event.node), event.resource, bytes(event.limit)));
    case 'connection-blocked':
      return event.blocked ? bad(words.blocked(actor)) : good(words.unblocked(actor));
    default:
      return clustered ? aboutReplicas(event) : undefined;
  }
}

function aboutReplicas(event: TraceEvent): Told | undefined {
  switch (event.type) {
    case 'queue-availability':
      return event.available ? good(words.available(event.queue)) : bad(words.unavailable(event.queue));
    case 'raft-members': {
      const members = event.members.map((node) => [host(node)]);
      return neutral(words.members(event.queue, members));
    }
    case 'raft-role':
      return (event.role === 'leader' ? good : neutral)(
        words.roles[event.role](host(event.node), strong(event.queue), event.term),
      );
    case 'raft-vote-cast':
      return event.preVote ? undefined : neutral(words.voted(host(event.from), host(event.to), event.granted));
    case 'raft-appended': {
      if (messagesOf(event).length === 0) return undefined;
      const node = host(event.node);
      return neutral(event.node === event.leader ? words.leaderWrote(node, event.queue) : words.followerWrote(node));
    }
    case 'raft-committed':
      return event.messages.length === 0 ? undefined : good(words.committed(event.queue));
    case 'raft-truncated':
      return event.messages.length === 0 ? undefined : bad(words.truncated(host(event.node)));
    case 'raft-snapshot':
      return neutral(words.snapshot(host(event.node), event.queue));
    default:
      return undefined;
  }
}
