import type { APIRoute, GetStaticPaths } from 'astro';
import { pageFolders, readLesson } from '../../../cli/lessons.ts';
import { withWorkers } from '../../../cli/with-workers.ts';
import { lendingsOf } from '../../../components/prepare-lendings.ts';

export const getStaticPaths: GetStaticPaths = () =>
  withWorkers(async (workers) => {
    const paths = [];
    for (const id of pageFolders()) {
      for (const [name, lending] of await lendingsOf(readLesson(id), workers))
        paths.push({ params: { lab: `${id}/${name}` }, props: { lending } });
    }
    return paths;
  });

export const GET: APIRoute = ({ props }) => Response.json(props.lending);
