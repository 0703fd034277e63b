// The sentences that cluster.ts chooses from.
import type { EventOf } from '../../sim/trace.ts';
import { joined, type Piece, type Sentence, say, strong } from './sentence.ts';

type Resource = 'memory' | 'disk';

const ROLES: Record<EventOf<'raft-role'>['role'], (node: Piece, queue: Piece, term: number) => Sentence> = {
  pre_vote: (node, queue) => say`${node} has no leader for ${queue}, and asks whether it could win an election`,
  candidate: (node, _queue, term) => say`${node} stands for election in term ${term}, and votes for itself`,
  leader: (node, queue, term) => say`${node} leads ${queue} in term ${term}`,
  follower: (node, queue, term) => say`${node} is a follower of ${queue} in term ${term}`,
};

export const clusterPhrases = {
  broker: 'The broker',
  stopped: (node: Piece, crash: boolean): Sentence => say`${node} ${crash ? 'crashed' : 'stopped'}`,
  started: (node: Piece): Sentence => say`${node} started`,
  waiting: (node: Piece): Sentence =>
    say`${node} is starting, and takes no client until it reaches a majority of the nodes`,
  joined: (node: Piece): Sentence => say`${node} joined the cluster`,
  forgotten: (node: Piece): Sentence => say`${node} was removed from the cluster`,
  connected: (actor: Piece, node: Piece): Sentence => say`${actor} connected to ${node}`,
  wentWithNode: (actor: Piece): Sentence => say`The connection of ${actor} went with its node`,
  linkCut: (a: Piece, b: Piece): Sentence => say`The link between ${a} and ${b} was cut, and neither was told`,
  linkHealed: (a: Piece, b: Piece): Sentence => say`The link between ${a} and ${b} was healed`,
  suspected: (node: Piece, peer: Piece): Sentence => say`${node} has stopped hearing from ${peer}`,
  down: (node: Piece, peer: Piece): Sentence => say`${node} has waited long enough, and counts ${peer} as down`,

  limitSet: (node: Piece, resource: Resource, limit: string): Sentence =>
    say`${node} ${resource === 'memory' ? 'may now use' : 'must now leave free'} ${limit} of ${resource}`,
  alarmRaised: (node: Piece, resource: Resource, figure: string, limit: string): Sentence =>
    say`${node} raised a ${resource} alarm: ${figure} ${resource === 'memory' ? 'in use' : 'free'}, against a limit of ${limit}`,
  alarmCleared: (node: Piece, resource: Resource): Sentence => say`${node} cleared its ${resource} alarm`,
  blocked: (actor: Piece): Sentence =>
    say`${actor} published during an alarm, so the broker has stopped reading its connection`,
  unblocked: (actor: Piece): Sentence => say`${actor} is no longer blocked`,

  available: (queue: string): Sentence => say`${strong(queue)} can take messages again`,
  unavailable: (queue: string): Sentence => say`${strong(queue)} can take no messages for now`,
  members: (queue: string, nodes: Sentence[]): Sentence =>
    say`${strong(queue)} now has members on ${joined(nodes, ', ')}`,
  voted: (from: Piece, to: Piece, granted: boolean): Sentence =>
    say`${from} ${granted ? 'voted' : 'would not vote'} for ${to}`,
  leaderWrote: (node: Piece, queue: string): Sentence =>
    say`The leader ${node} wrote it to the log of ${strong(queue)}`,
  followerWrote: (node: Piece): Sentence => say`${node} wrote its copy`,
  committed: (queue: string): Sentence => say`Committed: a majority of the members of ${strong(queue)} has it`,
  truncated: (node: Piece): Sentence =>
    say`${node} erased its copy, which was never committed, to match the new leader's log`,
  snapshot: (node: Piece, queue: string): Sentence =>
    say`${node} was far behind, and was sent a snapshot of ${strong(queue)}`,
  roles: ROLES,
};
