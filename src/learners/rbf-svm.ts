import * as z from 'zod';
import { sum } from '../base/arrays.ts';
import { once } from '../base/memo.ts';
import type { Learner } from '../data/learner.ts';
import { columnMoments } from '../math/column-moments.ts';
import type { Matrix } from '../math/matrix.ts';
import { centred, sumOfSquares } from '../stats/moments.ts';
import type { ClassWeight } from './shared/class-weight.ts';
import { describeGrid, oneOrGrid, rising, valuesOf } from './shared/grid.ts';
import {
  KernelSpaces,
  type KernelState,
  kernelState,
  MOST_PEOPLE_FOR_KERNEL,
  predictWithSupport,
  supportTakes,
  withSupport,
} from './svm/kernel-model.ts';
import { oneAgainstOne } from './svm/one-against-one.ts';
import { describeSvm, svmOptions, svmPath, svmTraits } from './svm/svm.ts';

/** Tuning by ranks or labels goes to libsvm's default. */
const TOLERANCE = { tuning: 1e-3, final: 3e-4 };
const RELATIVE = /^(?:auto|scale(?: *([*/]) *((?=[\d.]*[1-9])\d{1,9}(?:\.\d{1,9})?))?)$/;
const GAMMA_FORMS = 'Give a number above 0, `auto`, `scale`, or a multiple such as `scale/4` or `scale*2`.';

const options = z.strictObject({
  ...svmOptions([0.1, 1, 10, 100]),
  gamma: oneOrGrid(z.union([z.number().positive(), z.string().regex(RELATIVE, GAMMA_FORMS)]))
    .default(['scale/16', 'scale/4', 'scale', 'scale*4'])
    .describe(
      'Of the kernel, exp(−gamma ‖x − y‖²). `auto` is 1 / features, and `scale` is that over the variance of all ' +
        'their values. `scale/4` and `scale*2` are multiples of it.',
    ),
});

type Point = { gamma: number | string; C: number; class_weight: ClassWeight };

const binarySvm: Learner<z.infer<typeof options>, Point, KernelState> = {
  ...svmTraits,
  type: 'rbf-svm',
  summary: 'A support vector machine (C-SVC) with a radial basis kernel. The score is the decision value.',
  options,
  state: kernelState,
  mostPeople: () => MOST_PEOPLE_FOR_KERNEL,
  holdsRows: () => true,
  takes: supportTakes,
  predict: (state, { matrix }) => predictWithSupport(state, matrix),

  describe(given) {
    const gammas = valuesOf(given.gamma);
    const meaning = gammas.some((gamma) => String(gamma).startsWith('scale'))
      ? ', where scale is 1 / (features × their variance)'
      : '';
    const gamma = `gamma ${gammas.length > 1 ? 'tuned over' : '='} ${gammas.join(', ')}${meaning}`;
    return describeSvm('a support vector machine with an RBF kernel', `${gamma}; ${describeGrid('C', given.C)}`, given);
  },

  grid: (given) =>
    valuesOf(given.gamma).flatMap((gamma) =>
      valuesOf(given.class_weight).map((class_weight) => rising(given.C).map((C) => ({ gamma, C, class_weight }))),
    ),

  prepare({ matrix }) {
    const spaces = new KernelSpaces(matrix);
    const spread = once(() => varianceOfCells(matrix));
    return {
      path(training, points) {
        const kernel = { gamma: gammaOf(points[0].gamma, matrix.columns, spread) };
        const path = svmPath(
          spaces.of(kernel),
          { rows: matrix.rows, columns: matrix.rows },
          training,
          points,
          TOLERANCE[training.purpose],
        );
        return {
          solveNext() {
            const solution = path.solveNext();
            return { ...solution, state: () => withSupport(solution.state(), matrix, kernel) };
          },
          [Symbol.dispose]: () => path[Symbol.dispose](),
        };
      },
      [Symbol.dispose]: () => spaces[Symbol.dispose](),
    };
  },
};

export const rbfSvm = oneAgainstOne(binarySvm);

/** With no features or no spread, everyone is alike whatever gamma is. */
function gammaOf(gamma: number | string, features: number, variance: () => number): number {
  if (typeof gamma === 'number') return gamma;
  const [, operator, factor = 1] = RELATIVE.exec(gamma) ?? [];
  const unit = 1 / (features * (gamma === 'auto' ? 1 : variance()) || 1);
  return operator === '/' ? unit / Number(factor) : unit * Number(factor);
}

/** Within the columns, plus between their means. */
function varianceOfCells(matrix: Matrix): number {
  const { means, squares } = columnMoments(matrix);
  return (sum(squares) / matrix.rows + sumOfSquares(centred(means))) / matrix.columns;
}
