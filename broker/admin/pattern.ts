import { PatternError, parsePattern, type Syntax } from './pattern-syntax.ts';

/** Of the source, and of its parts once each `{n}` is written out. */
const MAX_SIZE = 2000;
/** For one name. Like RabbitMQ's engine at its own limit, it then finds no match. */
const MAX_STEPS = 100_000;
const REMEMBERED = 1000;

interface State {
  id: number;
  gate?: Extract<Syntax, { kind: 'test' }> | (Extract<Syntax, { kind: 'look' }> & { start: State });
  /** Empty for the state that ends a match. */
  next: State[];
}

/**
 * A regular expression from a policy or a permission. As in RabbitMQ, it may match anywhere in a name. It is run as an
 * automaton, since JavaScript's own engine can take years over a pattern such as `(a+)+$`.
 */
export class Pattern {
  readonly source: string;
  readonly #start: State;
  readonly #answers = new Map<string, boolean>();
  /** Most begin with `^`, and so need trying at one place only. */
  readonly #anchored: boolean;
  /** The plain text that every match begins with, which rules out most names at once. */
  readonly #prefix: string;
  #size = 0;
  #steps = 0;

  /** `meaning` is what it stands for, where that is not what was written. */
  constructor(source: string, meaning = source) {
    this.source = source;
    if (source.length > MAX_SIZE) throw this.#tooLarge();
    this.#start = this.#compile(parsePattern(meaning), this.#state([]));
    this.#anchored = this.#start.next.every(({ gate }) => gate?.kind === 'test' && gate.test.source === '^');
    const plain = this.#start.next.length === 1 && /^\^((?:(?:[\w-]|\\\.)(?![*?{]))*)/.exec(meaning)?.[1];
    this.#prefix = plain ? plain.replaceAll('\\', '') : '';
  }

  matches(name: string): boolean {
    // Every publish is checked against a permission, which is nearly always this one.
    if (this.source === '.*') return true;
    if (!name.startsWith(this.#prefix)) return false;
    let answer = this.#answers.get(name);
    if (answer === undefined) {
      this.#steps = 0;
      answer =
        this.#reaches(this.#start, name, this.#anchored ? [0] : placesUpTo(name.length)) && this.#steps < MAX_STEPS;
      if (this.#answers.size === REMEMBERED) this.#answers.clear();
      this.#answers.set(name, answer);
    }
    return answer;
  }

  /** Whether a match begins at one of `places`. Each state is tried once at each place. */
  #reaches(start: State, name: string, places: number[], end?: number): boolean {
    const seen = new Set<number>();
    const waiting = places.map((place): [State, number] => [start, place]);
    for (let item = waiting.pop(); item && ++this.#steps < MAX_STEPS; item = waiting.pop()) {
      const [state, place] = item;
      const key = place * this.#size + state.id;
      if (seen.has(key)) continue;
      seen.add(key);
      if (state.next.length === 0 && place === (end ?? place)) return true;
      const after = this.#pass(state, name, place);
      if (after !== undefined) for (const next of state.next) waiting.push([next, after]);
    }
    return false;
  }

  /** Gives the place after the state's gate, if the name gets through it. */
  #pass({ gate }: State, name: string, place: number): number | undefined {
    if (!gate) return place;
    if (gate.kind === 'test') {
      gate.test.lastIndex = place;
      return gate.test.test(name) ? gate.test.lastIndex : undefined;
    }
    const found = gate.behind
      ? this.#reaches(gate.start, name, placesUpTo(place), place)
      : this.#reaches(gate.start, name, [place]);
    return found === gate.negated ? undefined : place;
  }

  #compile(syntax: Syntax, next: State): State {
    switch (syntax.kind) {
      case 'test':
        return this.#state([next], syntax);
      case 'look':
        return this.#state([next], { ...syntax, start: this.#compile(syntax.inner, this.#state([])) });
      case 'choice':
        return this.#state(
          syntax.options.map((parts) => parts.reduceRight((rest, part) => this.#compile(part, rest), next)),
        );
      case 'repeat': {
        const { inner, min, max } = syntax;
        let start = this.#state([next]);
        if (max === Infinity) start.next.push(this.#compile(inner, start));
        else for (let n = min; n < max; n++) start = this.#state([next, this.#compile(inner, start)]);
        for (let n = 0; n < min; n++) start = this.#compile(inner, start);
        return start;
      }
    }
  }

  #state(next: State[], gate?: State['gate']): State {
    if (this.#size === MAX_SIZE) throw this.#tooLarge();
    return { id: this.#size++, gate, next };
  }

  #tooLarge(): PatternError {
    return new PatternError(this.source, `a pattern of more than ${MAX_SIZE} characters or repeated parts`);
  }
}

const placesUpTo = (last: number): number[] => Array.from({ length: last + 1 }, (_, place) => place);
