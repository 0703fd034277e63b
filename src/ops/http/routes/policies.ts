import type { PolicySpec, Rows } from '../../../../broker/index.ts';
import { validationFailed } from '../../settings.ts';
import { bodyOf, requireJson, tableIn, textIn } from '../body.ts';
import { type Call, change, type Route, requireVhost } from '../call.ts';
import { many, one } from '../listing.ts';
import { badRequest, found, notAuthorised } from '../message.ts';
import { visible } from './topology.ts';

function routes(path: string, operator: boolean): Route[] {
  const rows = ({ site }: Call): Rows.PolicyRow[] => site.broker.admin.list.policies(undefined, { operator });
  const policyAt = (call: Call): Rows.PolicyRow | undefined => {
    const { user, at } = call;
    if (!user.is('policymaker') || !user.enters(at.vhost)) throw notAuthorised('User not authorised to access object');
    return rows(call).find(({ vhost, name }) => vhost === at.vhost && name === at.name);
  };
  return [
    {
      path: `${path}/:vhost?`,
      needs: 'vhost',
      methods: { GET: (call) => many(call, visible(call, rows(call)), ['priority', 'vhost', 'name']) },
    },
    {
      path: `${path}/:vhost/:name`,
      ...(operator && { needs: 'administrator' }),
      methods: {
        GET: (call) => one(call, policyAt(call)),
        PUT(call) {
          const existed = policyAt(call) !== undefined;
          requireVhost(call);
          if (operator) requireJson(call);
          const body = bodyOf(call, 'pattern', 'definition');
          const { priority = 0 } = body;
          if (typeof priority !== 'number') {
            throw badRequest(
              validationFailed(`priority should be a number, actually was <<${JSON.stringify(priority)}>>`),
            );
          }
          const applyTo = textIn(body, 'apply-to', 'all') as NonNullable<PolicySpec['applyTo']>;
          const policy = {
            pattern: textIn(body, 'pattern'),
            definition: tableIn(body, 'definition'),
            priority,
            applyTo,
          };
          const { vhost, name } = call.at;
          return change(call, { type: 'set-policy', vhost, name, operator, ...policy }, existed);
        },
        DELETE(call) {
          const { vhost, name } = found(policyAt(call));
          return change(call, { type: 'clear-policy', vhost, name, operator });
        },
      },
    },
  ];
}

export const POLICY_ROUTES = [...routes('policies', false), ...routes('operator-policies', true)];
