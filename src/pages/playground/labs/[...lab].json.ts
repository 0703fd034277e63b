import type { APIRoute, GetStaticPaths } from 'astro';
import { lendingsOf } from '../../../cli/lendings.ts';
import { createRunner, pageFolders, readLesson } from '../../../cli/lessons.ts';
import { createShell } from '../../../cli/shell-scripts.ts';

export const getStaticPaths: GetStaticPaths = async () => {
  const [runner, shell] = [createRunner(), createShell()];
  try {
    const paths = [];
    for (const id of pageFolders()) {
      for (const [name, lending] of await lendingsOf(readLesson(id), runner, shell))
        paths.push({ params: { lab: `${id}/${name}` }, props: { lending } });
    }
    return paths;
  } finally {
    runner.close();
    shell.close();
  }
};

export const GET: APIRoute = ({ props }) => Response.json(props.lending);
