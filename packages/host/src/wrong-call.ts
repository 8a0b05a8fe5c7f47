/** The call names something that does not exist, or asks for what cannot be done. */
export class WrongCall extends Error {}
