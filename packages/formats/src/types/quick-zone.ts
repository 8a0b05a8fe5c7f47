import { offsetsByDay } from '@millrace/values';
import { IANAZone } from 'luxon';

export class QuickZone extends IANAZone {
  override offset = offsetsByDay((moment) => super.offset(moment));
}
