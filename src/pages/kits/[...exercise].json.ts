import type { APIRoute, GetStaticPaths } from 'astro';
import { readLessons } from '../../cli/lessons.ts';
import { withWorkers } from '../../cli/with-workers.ts';
import { kitsOf } from '../../components/prepare-kits.ts';

export const getStaticPaths: GetStaticPaths = () =>
  withWorkers(async ({ runner }) => {
    const paths = [];
    for (const lesson of readLessons()) {
      // The build comes here before it renders any page, so this is where a broken lab.ts is first met.
      const kits = await kitsOf(lesson, runner).catch((error) => {
        throw new Error(`A lab of content/${lesson.id} is wrong. ${error.message}`);
      });
      for (const kit of kits) paths.push({ params: { exercise: `${lesson.id}/${kit.lab}` }, props: { kit } });
    }
    return paths;
  });

export const GET: APIRoute = ({ props }) => Response.json(props.kit);
