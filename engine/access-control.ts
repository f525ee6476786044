/** The cluster's machine has one account, `root`. Any other name comes from `HADOOP_USER_NAME` and has no groups. */
export function groupsOf(user: string): readonly string[] {
  return user === 'root' ? ['root'] : [];
}

/** An ACL is `user1,user2 group1,group2`. A lone space lets nobody in, and `*` on either side everybody. */
export function aclAllows(acl: string, user: string): boolean {
  const space = acl.includes(' ') ? acl.indexOf(' ') : acl.length;
  const [users, groups] = [acl.slice(0, space), acl.slice(space + 1)];
  if (users.trim() === '*' || groups.trim() === '*') return true;
  const names = (list: string): string[] => list.trim().split(/\s*[,\n]\s*/);
  return names(users).includes(user) || groupsOf(user).some((group) => names(groups).includes(group));
}
