import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import express, { Router, type Request } from 'express';
import { ApiError } from '../api-error.js';

const FOLDER = path.resolve(import.meta.dirname, '../../../../console');

function policyFor(nonce: string): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${nonce}'`,
    "img-src 'self' blob:",
    "font-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ');
}

/** A browser that is sent to an address asks for HTML above all, and has no token to give. */
function wantsPage(request: Request): boolean {
  if (request.path === '/') return true;
  if (request.path === '/graphql' || request.headers.authorization !== undefined) return false;
  return request.accepts('json', 'html') === 'html';
}

/** The console's own files, which hold no data and so need no token. Every view's address gives the same page. */
export function serveConsole(): Router {
  const options = { immutable: true, maxAge: '1y', index: false, redirect: false };
  return Router()
    .use('/assets', express.static(path.join(FOLDER, 'assets'), options), () => {
      throw new ApiError('NOT_FOUND', 'There is no such file.');
    })
    .get(/^/, async (request, response, next) => {
      if (!wantsPage(request)) {
        next();
        return;
      }
      const page = await readFile(path.join(FOLDER, 'index.html'), 'utf8').catch(() => {
        throw new ApiError('UNAVAILABLE', 'The console has not been built. Run `npm run build`.');
      });
      const nonce = randomBytes(16).toString('base64url');
      response.set({ 'Content-Security-Policy': policyFor(nonce), 'Cache-Control': 'no-store' });
      response.send(page.replace('STYLE_NONCE', nonce));
    });
}
