import { tellOfWork } from './at-work.ts';
import type { PartName, Reply } from './protocol.ts';
import type { Spawn } from './sandbox.ts';

/** A worker made from a blob inherits this policy: it can evaluate text, and load or send nothing. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; worker-src blob:";

const FRAME = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>
onmessage = ({ source, data, ports: [requests, failures] }) => {
  if (source !== parent) return;
  const worker = new Worker(URL.createObjectURL(new Blob([data], { type: 'text/javascript' })));
  worker.onerror = ({ message }) => failures.postMessage(message ?? 'the worker did not start');
  worker.postMessage(null, [requests]);
};
</script>`;

const scripts = new Map<string, Promise<string>>();

async function download(url: string): Promise<string> {
  // The page's own text and diagrams come first.
  if (document.readyState !== 'complete') await new Promise((loaded) => addEventListener('load', loaded));
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response.text();
}

/** Labs that start together share one request. One that fails is made afresh the next time. */
function fetchScript(url: string): Promise<string> {
  const script = scripts.get(url) ?? download(url);
  scripts.set(url, script);
  script.catch(() => scripts.delete(url));
  return script;
}

/**
 * Runs the script at `url` in a worker, inside an iframe with no origin: no storage, no cookies, no page. It starts
 * with `parts`, and with any that an earlier worker has lacked.
 */
export const spawnInIframe =
  (url: string, parts: PartName[] = []): Spawn =>
  async (onReply) => {
    const texts = await Promise.all(
      [...parts.map((part) => url.replace(/\.js$/, `-${part}.js`)), url].map(fetchScript),
    );
    const script = `((parts) => {${texts.join('\n')}})({})`;
    const frame = Object.assign(document.createElement('iframe'), { inert: true, ariaHidden: 'true', srcdoc: FRAME });
    // Chromium runs a hidden frame's workers at half speed, as it does a background tab's.
    frame.style.cssText = 'position:fixed;top:0;width:0;height:0;border:0';
    frame.sandbox.add('allow-scripts');
    await new Promise((loaded) => {
      frame.onload = loaded;
      document.body.append(frame);
    });
    const [requests, failures] = [new MessageChannel(), new MessageChannel()];
    requests.port1.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (data.type === 'lacks') parts.push(data.part);
      tellOfWork();
      onReply(data);
    };
    failures.port1.onmessage = ({ data }) => onReply({ type: 'error', text: String(data) });
    frame.contentWindow?.postMessage(script, '*', [requests.port2, failures.port2]);
    return {
      post: (request) => requests.port1.postMessage(request),
      // A worker ends with the document that owns it.
      terminate: () => frame.remove(),
    };
  };
