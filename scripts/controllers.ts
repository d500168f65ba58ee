import { readFileSync } from 'node:fs';
import type { Tsoa } from '@tsoa/runtime';
import ts from 'typescript';
import { PROBLEMS } from '../src/contract/problems';
import { SECURITY_SCHEMES } from './spec/front-matter';
import type { Traits } from './spec/operations';

// Our route template and router honour a part of what tsoa offers. The rest would be ignored in silence, so
// it stops the build.

const DECORATORS: Partial<Record<ts.SyntaxKind, string[]>> = {
  [ts.SyntaxKind.ClassDeclaration]: ['Route', 'Tags', 'Security'],
  [ts.SyntaxKind.MethodDeclaration]: [
    'Get',
    'Post',
    'Patch',
    'Delete',
    'Security',
    'SuccessResponse',
    'Extension',
    'Tags',
  ],
  [ts.SyntaxKind.Parameter]: ['Path', 'Queries', 'Body', 'Header'],
};
const TRAITS: (keyof Traits)[] = ['text', 'csv', 'notation', 'locates', 'found', 'streams', 'problems'];
const QUERY_TYPES = ['string', 'integer', 'double', 'boolean', 'enum', 'QueryObject'];

/** Throws a line for each thing that a controller asks for and would not get. */
export function checkControllers(controllers: readonly Tsoa.Controller[]): void {
  const faults = [
    ...[...new Set(controllers.map(({ location }) => location))].flatMap(unknownDecorators),
    ...controllers.flatMap(({ name, methods }) =>
      methods.flatMap((method) => faultsOf(method).map((fault) => `${name}.${method.name}: ${fault}.`)),
    ),
  ];
  if (faults.length > 0) throw new Error(faults.join('\n'));
}

/** tsoa's metadata does not mention all decorators, so they are read from the source. */
function unknownDecorators(file: string): string[] {
  const source = ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest, true);
  const faults: string[] = [];
  const visit = (node: ts.Node): void => {
    if (ts.isDecorator(node)) {
      const call = ts.isCallExpression(node.expression) ? node.expression : undefined;
      const name = (call ?? node).expression.getText();
      const line = source.getLineAndCharacterOfPosition(node.getStart()).line + 1;
      const known = DECORATORS[node.parent.kind] ?? [];
      if (!known.includes(name))
        faults.push(`${file}:${line}: @${name} is not supported. Use ${known.join(', ')}.`);
      else if (name === 'SuccessResponse' && (call?.typeArguments ?? call?.arguments[2]))
        faults.push(`${file}:${line}: @SuccessResponse takes only a status and a description.`);
    }
    ts.forEachChild(node, visit);
  };
  visit(source);
  return faults;
}

function faultsOf({ security, extensions, parameters, type, successStatus }: Tsoa.Method): string[] {
  const traits: Traits = Object.assign({}, ...extensions.map(({ value }) => value));
  const empty = type.dataType === 'void' && !traits.streams;
  const checks: [unknown, string][] = [
    ...security.flatMap((entry) =>
      Object.entries(entry).flatMap(([scheme, scopes]): [unknown, string][] => [
        [!Object.hasOwn(SECURITY_SCHEMES, scheme), `there is no security scheme ${scheme}`],
        [scopes.length > 0, 'scopes are not supported'],
      ]),
    ),
    [security.some((entry) => Object.keys(entry).length !== 1), 'each @Security must name one scheme'],
    [
      extensions.length > 1 || extensions.some(({ key }) => key !== 'x-parlor'),
      'the one @Extension is x-parlor',
    ],
    ...Object.keys(traits).map((key): [unknown, string] => [
      !TRAITS.some((known) => known === key),
      `x-parlor has no ${key}`,
    ]),
    ...(traits.problems ?? []).map((code): [unknown, string] => [
      !(code in PROBLEMS),
      `there is no code ${code}`,
    ]),
    [successStatus !== undefined && empty !== (successStatus === 204), '204 goes with returning nothing'],
    ...parameters.map((parameter): [unknown, string] => [
      !isRead(parameter, traits),
      `the router cannot check ${parameter.parameterName}`,
    ]),
  ];
  return checks.flatMap(([fails, fault]) => (fails ? [fault] : []));
}

/** Whether the parameter reaches the method as its type says. */
function isRead(
  { in: source, type, required, validators, default: fallback }: Tsoa.Parameter,
  { notation }: Traits,
): boolean {
  const kind = kindOf(type);
  const plainText = kind === 'string' && Object.keys(validators).length === 0;
  if (fallback !== undefined) return false;
  if (source === 'header') return plainText && !required;
  if (source === 'path') return plainText || kind === 'integer';
  if (source === 'body') return notation ? plainText : kind === 'refObject';
  if (source === 'queries')
    return (
      'properties' in type && type.properties.every((property) => QUERY_TYPES.includes(kindOf(property.type)))
    );
  return true; // Its decorator has been refused.
}

function kindOf(type: Tsoa.Type): string {
  if (type.dataType === 'refAlias') return type.refName === 'QueryObject' ? type.refName : kindOf(type.type);
  const literals = type.dataType === 'union' && type.types.every((member) => kindOf(member) === 'enum');
  return literals ? 'enum' : type.dataType;
}
