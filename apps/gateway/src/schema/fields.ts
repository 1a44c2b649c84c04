import { Field, type ReturnTypeFuncValue } from '@nestjs/graphql';

// Nest's `@Field`, with the type always stated, since reflection cannot see through unions or arrays.

export const Always = (type: ReturnTypeFuncValue, description?: string): PropertyDecorator =>
  Field(() => type, { description });

export const Maybe = (type: ReturnTypeFuncValue, description?: string): PropertyDecorator =>
  Field(() => type, { description, nullable: true });
