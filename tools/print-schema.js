// Prints the GraphQL schema that the built gateway declares. After a change to the API:
//   npm run build && node tools/print-schema.js > schema.graphql
import 'reflect-metadata';
import { Logger } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { GraphQLSchemaBuilderModule, GraphQLSchemaFactory } from '@nestjs/graphql';
import { lexicographicSortSchema, printSchema } from 'graphql';

/** @type {unknown} */
const built = await import(new URL('../dist/apps/gateway/src/resolvers/index.js', import.meta.url).href);
const { RESOLVERS } = /** @type {typeof import('../apps/gateway/src/resolvers/index.js')} */ (built);
Logger.overrideLogger(['error']);
const app = await NestFactory.createApplicationContext(GraphQLSchemaBuilderModule);
const schema = await app.get(GraphQLSchemaFactory).create(RESOLVERS);
console.log(printSchema(lexicographicSortSchema(schema)));
await app.close();
