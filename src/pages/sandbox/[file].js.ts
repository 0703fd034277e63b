import type { APIRoute, GetStaticPaths } from 'astro';
import { workerFile } from '../../components/workers.ts';

export const getStaticPaths: GetStaticPaths = async () => {
  const files = await Promise.all([
    workerFile('engine'),
    workerFile('compiler'),
    workerFile('shell'),
    workerFile('drill'),
  ]);
  return files
    .flatMap(({ scripts }) => Object.entries(scripts))
    .map(([file, script]) => ({ params: { file }, props: { script } }));
};

export const GET: APIRoute = ({ props }) =>
  new Response(props.script, { headers: { 'content-type': 'text/javascript' } });
