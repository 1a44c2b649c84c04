import type { Type } from '@nestjs/common';
import { ArgsType, Field, Int, ObjectType } from '@nestjs/graphql';
import { Always, Maybe } from './fields.js';

export const DEFAULT_PAGE = 50;
export const MAX_PAGE = 1000;

@ArgsType()
export class PageArgs {
  @Field(() => Int, { nullable: true, description: `1 to ${MAX_PAGE}; ${DEFAULT_PAGE} by default.` })
  first?: number;
  @Maybe(String, "The previous page's `endCursor`.") after?: string;
}

@ArgsType()
export class HistoryArgs extends PageArgs {
  @Maybe(Boolean) newestFirst?: boolean;
}

@ObjectType()
export class PageInfo {
  @Always(Boolean, 'A page of large items may be shorter than asked for, and still have a next.')
  hasNextPage!: boolean;
  @Maybe(String) endCursor?: string;
}

export interface Page<Node> {
  nodes: Node[];
  pageInfo: PageInfo;
}

export function pageOf(node: Type): Type {
  @ObjectType(`${node.name}Page`)
  class NodePage {
    @Always([node]) nodes!: unknown[];
    @Always(PageInfo) pageInfo!: PageInfo;
  }
  return NodePage;
}
