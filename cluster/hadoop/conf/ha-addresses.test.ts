import { expect, test } from 'vitest';
import { confFile, property } from '../../../engine/conf/testing/xml.ts';
import { aSite } from '../testing/site.ts';
import { screenSetting } from './screen-setting.ts';
import { ScreenedConf } from './screened-conf.ts';

const RM = 'yarn.resourcemanager';

function screen(settings, given = []) {
  const lines = Object.entries(settings).map(([key, value]) => property(`${RM}.${key}`, value));
  return new ScreenedConf(new Map([['yarn-site.xml', confFile(...lines)]]), aSite(), { env: {}, system: {} }, given);
}

const keysFor = (conf, reader) => conf.impliedFor(reader).map(([key]) => key.slice(RM.length + 1));

test("no address of a pair is left for Hadoop to work out as a port of the host's", () => {
  const conf = screen({ 'ha.rm-ids': 'a, b', 'hostname.a': 'localhost', 'webapp.address.b': 'localhost:9088' });
  expect(conf.files.get('yarn-site.xml')).not.toMatch(/hostname\.a|9088/);
  expect(conf.impliedFor('client').map(([, value]) => value)).toEqual(
    Array(9).fill(expect.stringMatching(/:210\d\d$/)),
  );
  expect(keysFor(conf, 'job')).toEqual(keysFor(conf, 'client').filter((key) => key !== 'webapp.address.a'));
  expect(keysFor(conf, 'resourcemanager')).toEqual(keysFor(conf, 'client').filter((key) => key.endsWith('.a')));
  expect(conf.heldBack).toEqual([]);
});

test('ids that come by -D get addresses too', () => {
  expect(keysFor(screen({}, [[`${RM}.ha.id`, 'x']]), 'client')).toContain('address.x');
});

test('a ResourceManager is looked for at the port of its own id', () => {
  const pair = { 'ha.enabled': 'true', 'ha.rm-ids': 'a,b', 'webapp.address.b': 'localhost:9088' };
  const [a, b] = ['a', 'b'].map((id) => screen(pair, [[`${RM}.ha.id`, id]]));
  const usual = screen({}).portOf(`${RM}.webapp.address`);
  expect([a, b].map((conf) => conf.portOf(`${RM}.webapp.address`) === usual)).toEqual([true, false]);
});

test.each([
  ['zk-address', 'zk1:2181'],
  ['zk-address', 'localhost:2181,zk2:2181'],
  ['hostname.rm1', 'master'],
  ['admin.address.rm1', 'master:8033'],
  ['ha.rm-ids', 'rm1 rm2'],
  ['ha.id', 'rm1,rm2'],
  ['ha.curator-leader-elector.enabled', 'true'],
  ['zk-auth', '@/etc/auth'],
])('holds back %s = %s', (key, value) => {
  expect(screenSetting(`${RM}.${key}`, value, aSite())).toEqual({ kind: 'hold' });
});
