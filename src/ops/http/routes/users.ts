import type { Rows } from '../../../../broker/index.ts';
import { bodyOf, tagsIn, textIn } from '../body.ts';
import { change, type Route, userAt } from '../call.ts';
import { many, one } from '../listing.ts';
import { badRequest, found, json } from '../message.ts';

const userView = ({ name, password_hash, tags }: Rows.UserRow): object => ({
  hashing_algorithm: 'rabbit_password_hashing_sha256',
  limits: {},
  name,
  password_hash,
  tags,
});

export const USER_ROUTES: Route[] = [
  { path: 'whoami', methods: { GET: ({ user: { name, tags } }) => json({ name, tags, is_internal_user: true }) } },
  {
    path: 'users',
    needs: 'administrator',
    methods: { GET: (call) => many(call, call.site.broker.admin.list.users().map(userView)) },
  },
  {
    path: 'users/without-permissions',
    needs: 'administrator',
    methods: {
      GET(call) {
        const { list } = call.site.broker.admin;
        const granted = new Set(list.permissions().map(({ user }) => user));
        return many(
          call,
          list
            .users()
            .filter(({ name }) => !granted.has(name))
            .map(userView),
        );
      },
    },
  },
  {
    path: 'users/:user',
    needs: 'administrator',
    methods: {
      GET: (call) => one(call, userView(found(userAt(call)))),
      PUT(call) {
        const [body, exists] = [bodyOf(call), userAt(call) !== undefined];
        if (!('tags' in body)) throw badRequest('tags_not_present');
        // With neither, a user who had a password is left without one.
        const hash = textIn(body, 'password_hash', '');
        const password = 'password' in body ? textIn(body, 'password') : hash ? { hash } : null;
        const user = { user: call.at.user as string, password, tags: tagsIn(body) };
        return change(call, { type: exists ? 'update-user' : 'add-user', ...user }, exists);
      },
      DELETE: (call) => change(call, { type: 'delete-user', user: found(userAt(call)).name }),
    },
  },
];
