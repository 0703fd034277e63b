import { part } from '../dom.ts';
import { cacheName, latestRelease, type Release, Stock, storedReleases } from '../offline/stock.ts';
import { offline as words } from '../words/your-work.ts';

const megabytes = ({ files }: Release, paths: Iterable<string>): number =>
  [...paths].reduce((sum, path) => sum + (files[path]?.[0] ?? 0), 0) / 1e6;

/** Says how much of the course this browser holds, and stores the rest. */
export class OfflineElement extends HTMLElement {
  readonly #site = new URL('..', location.href).href;

  connectedCallback(): void {
    part(document.body, 'not-stored').hidden = !new URL(location.href).searchParams.has('not-stored');
    if (!('serviceWorker' in navigator)) {
      this.#say(words.unsupported, 'bad');
      return;
    }
    part(this, 'store').onclick = () => this.#whileBusy(() => this.#storeWhole());
    part(this, 'forget').onclick = () => this.#whileBusy(() => this.#forget());
    void this.#whileBusy(() => this.#tell());
  }

  /** The buttons are not disabled, which would take the keyboard's focus away. */
  async #whileBusy(action: () => Promise<void>): Promise<void> {
    if (this.hasAttribute('data-busy')) return;
    const bar = part(this, 'progress');
    this.toggleAttribute('data-busy', true);
    try {
      await action();
    } catch (error) {
      const { name } = error as Error;
      this.#say(
        name === 'QuotaExceededError' ? words.noRoom : name === 'SecurityError' ? words.unsupported : words.interrupted,
        'bad',
      );
    }
    this.removeAttribute('data-busy');
    bar.hidden = true;
  }

  async #storeWhole(): Promise<void> {
    const stock = await Stock.start(this.#site, await latestRelease(this.#site));
    const { release } = stock;
    const bar = Object.assign(part<HTMLProgressElement>(this, 'progress'), {
      hidden: false,
      max: megabytes(release, Object.keys(release.files)),
    });
    bar.value = megabytes(release, await stock.paths());
    this.#say(words.storing(bar.max));
    // A browser that is short of room clears a site whole, saved work and all, unless it has been asked not to.
    void navigator.storage.persist();
    await stock.storeWhole((path) => {
      bar.value += megabytes(release, [path]);
    });
    await this.#tell();
  }

  async #forget(): Promise<void> {
    for (const id of await storedReleases(this.#site)) await caches.delete(cacheName(this.#site, id));
    await this.#tell();
  }

  async #tell(): Promise<void> {
    const stocks = await Promise.all((await storedReleases(this.#site)).map((id) => Stock.find(this.#site, id)));
    const held = await Promise.all(stocks.map((stock) => stock?.paths() ?? new Set<string>()));
    const release = stocks[0]?.release;
    const pages = Object.keys(release?.pages ?? {});
    const files = Object.keys(release?.files ?? {});
    const stored = pages.filter((page) => held.some((paths) => paths.has(page)));
    if (release && files.every((path) => held[0]?.has(path))) this.#say(words.whole(megabytes(release, files)), 'good');
    else this.#say(stored.length > 0 ? words.some(stored.length, pages.length) : words.none);
  }

  #say(text: string, tone = ''): void {
    Object.assign(part(this, 'status'), { textContent: text, className: tone });
  }
}
