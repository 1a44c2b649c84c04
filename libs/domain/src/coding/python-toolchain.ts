import { commandsFrom, competing, type RootFiles, type Toolchain } from './toolchains.js';

export const REQUIREMENTS = [
  ...['requirements.txt', 'requirements-dev.txt', 'requirements_dev.txt', 'dev-requirements.txt'],
  ...['requirements-test.txt', 'requirements_test.txt', 'test-requirements.txt'],
];
export const PYTHON_SETTINGS = ['pyproject.toml', 'setup.cfg', 'setup.py', 'tox.ini'];

const MANAGERS = [
  { file: 'uv.lock', setup: 'uv sync --frozen', run: 'uv run --no-sync ' },
  { file: 'poetry.lock', setup: 'poetry install --no-interaction', run: 'poetry run ' },
  { file: 'pdm.lock', setup: 'pdm sync', run: 'pdm run ' },
  { file: 'Pipfile.lock', setup: 'pipenv sync --dev', run: 'pipenv run ' },
];

function withPip(root: RootFiles, needsPytest: boolean) {
  const listed = REQUIREMENTS.filter((name) => root.has(name));
  const isPackage = root.has('setup.py') || /^\[(project|build-system)\]/m.test(root.text('pyproject.toml'));
  if (listed.length === 0 && !isPackage) return undefined;
  const extras = /^\[project\.optional-dependencies\]$([^]*?)(?=^\[|(?![^]))/m.exec(
    root.text('pyproject.toml'),
  );
  const extra = /^(tests?|testing|dev) *=/m.exec(extras?.[1] ?? '')?.[1];
  const wanted = [
    ...listed.map((name) => `-r ${name}`),
    ...(isPackage ? [extra ? `-e '.[${extra}]'` : '-e .'] : []),
    ...(needsPytest ? ['pytest'] : []),
  ];
  return { setup: `python3 -m venv .venv && .venv/bin/pip install ${wanted.join(' ')}`, run: '.venv/bin/' };
}

export function python(root: RootFiles): Toolchain {
  const locks = MANAGERS.filter(({ file }) => root.has(file));
  const files = [...PYTHON_SETTINGS, ...REQUIREMENTS, 'pytest.ini', ...locks.map(({ file }) => file)];
  const source = files.find((name) => root.has(name));
  if (!source) return { commands: [] };
  const settings = [...PYTHON_SETTINGS, ...REQUIREMENTS].map((name) => root.text(name)).join('\n');
  const uses = (tool: string, ...own: string[]) =>
    new RegExp(`\\b${tool}\\b`).test(settings) || own.some((name) => root.has(name));
  const [pytest, ruff] = [
    uses('pytest', 'pytest.ini', 'conftest.py'),
    uses('ruff', 'ruff.toml', '.ruff.toml'),
  ];

  const manager = locks.length > 1 ? undefined : (locks[0] ?? withPip(root, pytest));
  const run = manager?.run ?? '';
  return {
    setup: manager?.setup,
    commands: commandsFrom(source, {
      test: `${run}python3 -m ${pytest ? 'pytest' : 'unittest discover'}`,
      lint: ruff ? `${run}ruff check .` : uses('flake8', '.flake8') && `${run}flake8`,
      format: uses('black') ? `${run}black .` : ruff && `${run}ruff format .`,
    }),
    notes: locks.length > 1 ? [competing(locks.map(({ file }) => file))] : [],
  };
}
