import path from 'node:path/posix';
import { RequestMethod, type INestApplicationContext } from '@nestjs/common';
import { METHOD_METADATA, PATH_METADATA } from '@nestjs/common/constants.js';
import { MetadataScanner, ModulesContainer } from '@nestjs/core';
import { needOf } from '../access/needs.js';

export interface Route {
  method: 'all' | 'get' | 'post' | 'put' | 'delete';
  path: string;
}

const pathsOf = (target: object): string[] => [Reflect.getMetadata(PATH_METADATA, target) as string].flat();

/** The routes that controllers have marked as `Open`. */
export function openRoutes(app: INestApplicationContext): Route[] {
  const controllers = [...app.get(ModulesContainer).values()].flatMap((one) => [...one.controllers.keys()]);
  return controllers.flatMap((controller) => {
    const owner = controller as { prototype: Record<string, object> };
    return new MetadataScanner().getAllMethodNames(owner.prototype).flatMap((name) => {
      const handler = owner.prototype[name] ?? {};
      const verb = Reflect.getMetadata(METHOD_METADATA, handler) as RequestMethod | undefined;
      if (verb === undefined || needOf(owner, handler) !== 'open') return [];
      const method = RequestMethod[verb].toLowerCase() as Route['method'];
      return pathsOf(owner).flatMap((start) =>
        pathsOf(handler).map((end) => ({ method, path: path.join('/', start, end, '.') })),
      );
    });
  });
}
