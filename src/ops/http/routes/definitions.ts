import { exportDefinitions } from '../../definitions/export.ts';
import { DefinitionsError } from '../../definitions/file.ts';
import { importDefinitions } from '../../definitions/import.ts';
import { parseObject, requireJson } from '../body.ts';
import type { Call, Route } from '../call.ts';
import { badRequest, empty, json, type Response } from '../message.ts';

/** The API's export has a little less than rabbitmqctl's. */
function download({ site }: Call): Response {
  const all = exportDefinitions(site) as Record<'vhosts' | 'queues' | 'exchanges', { name: string }[]>;
  return json({
    ...all,
    global_parameters: undefined,
    vhosts: all.vhosts.map((vhost) => ({ ...vhost, limits: undefined })),
    queues: all.queues.map((queue) => ({ ...queue, type: undefined })),
    exchanges: all.exchanges.filter(({ name }) => !name.startsWith('amq.')),
  });
}

function upload(call: Call): Response {
  const { site, request } = call;
  requireJson(call);
  const definitions = parseObject(request.body);
  if (!definitions) throw badRequest('failed_to_parse_json');
  try {
    importDefinitions(site, definitions, request.node);
  } catch (error) {
    throw error instanceof DefinitionsError ? badRequest(error.message) : error;
  }
  return empty(204);
}

export const DEFINITION_ROUTES: Route[] = [
  { path: 'definitions', needs: 'administrator', methods: { GET: download, POST: upload } },
];
