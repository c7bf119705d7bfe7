/** A phrase match, or anything else that carries the tags of a lexicon. */
interface Tagged<Tag> {
  tags: readonly Tag[];
}

/** Whether it has any of the tags. */
export function isTagged<Tag>(item: Tagged<Tag> | undefined, ...tags: readonly NoInfer<Tag>[]): boolean {
  return item !== undefined && carries(item, tags);
}

/** Whether any of them has any of the tags. */
export function anyTagged<Tag>(items: readonly Tagged<Tag>[], ...tags: readonly NoInfer<Tag>[]): boolean {
  return items.some((item) => carries(item, tags));
}

function carries<Tag>(item: Tagged<Tag>, tags: readonly Tag[]): boolean {
  for (const tag of item.tags) if (tags.includes(tag)) return true;
  return false;
}
